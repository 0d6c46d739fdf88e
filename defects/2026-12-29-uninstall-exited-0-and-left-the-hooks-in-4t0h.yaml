title: uninstall exited 0 and left the hooks in place
date: 2026-12-29
found_by: a review of the code
where: src/scarlog/cli/commands/uninstall.py
mechanism: one-job-two-paths
blast_radius: "unmeasured: no count of use exists"
cause: only hooks uninstall looked at the steps that had failed
fix: uninstall exits 2 as well
pinned_by: tests/setup/test_agent_hooks.py::test_uninstall_fails_if_it_cannot_take_the_hooks_out
