title: A hand edit was shown against a commit that did not exist
date: 2026-12-25
found_by: reading the code
where: src/scarlog/render/write.py
mechanism: absent-taken-for-empty
blast_radius: "1 of 1 tried: the whole file was shown as the edit"
cause: a file that was never committed counted as committed and empty
fix: such a file is compared with its sources alone
pinned_by: tests/render/test_render.py::test_the_diff_of_a_file_that_was_never_committed_is_against_its_sources
