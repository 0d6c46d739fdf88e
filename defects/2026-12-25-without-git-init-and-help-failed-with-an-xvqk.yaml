title: Without git, init and --help failed with an internal error
date: 2026-12-25
found_by: a new test
where: src/scarlog/vcs/setup.py
mechanism: import-with-side-effects
blast_radius: "3 commands: init, uninstall and --help"
cause: GitPython raises on import where there is no git, and it was imported with the command's module
fix: GitPython is imported where it is used, after open_repo has said that git is missing
pinned_by: tests/e2e/test_terminal.py::test_without_git_it_says_so
