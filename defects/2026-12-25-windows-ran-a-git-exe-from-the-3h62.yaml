title: Windows ran a git.exe from the repository
date: 2026-12-25
found_by: a review of the source
where: src/scarlog/vcs/repo.py
mechanism: posix-assumed
blast_radius: "1 of 1 trials under Wine: check ran the planted program"
cause: git was started by its bare name, and Windows searches the current folder first
fix: on Windows git is started by its full path, found on PATH alone
pinned_by: tests/base/test_windows.py::test_a_git_exe_in_the_repository_is_not_run
