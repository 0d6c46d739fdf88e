title: A misplaced area was dropped in silence
date: 2026-12-29
found_by: a trial with default settings
where: src/scarlog/store/unused.py
mechanism: absent-taken-for-empty
blast_radius: "unmeasured: no count of use exists"
cause: a file that no reader took was treated as if it did not exist
fix: the unused-source check names it
pinned_by: tests/lint/test_unused_sources.py::test_a_file_that_is_not_read_is_named_by_check_and_render
