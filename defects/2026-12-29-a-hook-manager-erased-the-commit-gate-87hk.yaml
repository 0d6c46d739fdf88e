title: A hook manager erased the commit gate
date: 2026-12-29
found_by: a trial with the real tools
where: src/scarlog/setup/gates/commit_gate.py
mechanism: name-taken-in-users-repository
blast_radius: "unmeasured: no count of use exists"
cause: init wrote to .git/hooks, which Lefthook and simple-git-hooks overwrite and Husky bypasses at their next install
fix: the gate joins the manager's own configuration
pinned_by: tests/setup/managers/test_lefthook.py::test_the_gate_outlasts_a_reinstall
