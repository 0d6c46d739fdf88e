title: The commit gate was off in a sparse checkout
date: 2026-12-25
found_by: a new test
where: src/scarlog/setup/gates/git_hooks.py
mechanism: disk-taken-for-repository
blast_radius: "unmeasured: found before any release"
cause: the hook looked for the settings file on disk, where a sparse checkout does not put it, and so passed every commit
fix: the hook also looks in the index
pinned_by: tests/vcs/test_git.py::test_a_sparse_checkout_still_sees_every_file
