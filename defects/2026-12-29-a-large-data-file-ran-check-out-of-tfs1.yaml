title: A large data file ran check out of memory
date: 2026-12-29
found_by: a trial with default settings
where: src/scarlog/vcs/patch.py
mechanism: input-without-a-limit
blast_radius: "unmeasured: no count of use exists"
cause: every added line was held as objects of its own
fix: leave files over 4 MiB out of the patch, and search the rest in batches
pinned_by: tests/store/test_odd_input.py::test_a_huge_data_file_is_named_and_the_code_beside_it_is_judged
