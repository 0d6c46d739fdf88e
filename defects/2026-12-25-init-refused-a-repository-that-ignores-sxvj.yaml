title: init refused a repository that ignores lint/
date: 2026-12-25
found_by: a new test
where: src/scarlog/setup/adoption.py
mechanism: name-taken-in-users-repository
blast_radius: "unmeasured: found before any release"
cause: an ignore pattern without a leading slash matches at any depth, so nesting under .scarlog did not escape it
fix: init writes a .scarlog/.gitignore that includes our four folders again
pinned_by: tests/setup/test_adoption.py::test_init_nests_where_git_would_ignore_a_folder
