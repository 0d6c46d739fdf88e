title: The git hooks and make rules could run different scarlogs
date: 2026-12-29
found_by: a review of the code
where: src/scarlog/setup/executable.py
mechanism: one-fact-two-places
blast_radius: "unmeasured: no count of use exists"
cause: the git hooks asked git config first, and the Makefile asked PATH first
fix: both use FIND_EXECUTABLE
pinned_by: tests/setup/test_executable.py::test_path_comes_before_the_remembered_executable
