title: A killed hooks install left a stray file in hooks/
date: 2026-12-25
found_by: a new test
where: src/scarlog/setup/agent_hooks.py
mechanism: one-job-two-paths
blast_radius: 1 of the 3 files that hooks install writes
cause: the launcher was written with write_atomic directly, so its draft stood beside it and not in git's folder
fix: it goes through Repo.write, as every file of the work tree does
pinned_by: tests/e2e/test_interruption.py::test_every_write_can_fail
