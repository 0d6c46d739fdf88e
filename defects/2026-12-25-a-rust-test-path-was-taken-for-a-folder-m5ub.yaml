title: A Rust test path was taken for a folder
date: 2026-12-25
found_by: a new test
where: src/scarlog/store/pins/locate.py
mechanism: overlapping-patterns
blast_radius: 1 of 34 valid test names was refused
cause: the module in tests::name is also the name of a folder, and the folder reading won even where it held no Go package
fix: a folder with a test name counts only if it holds Go tests; otherwise the other readings are tried
pinned_by: tests/lint/test_entry_checks.py::test_pins_that_exist
