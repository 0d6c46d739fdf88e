---
title: prove could not read an unstaged fix in Claude Code's sandbox
date: 2026-12-30
found_by: a trial with the real tool
where: src/scarlog/vcs/checkout.py
mechanism: disk-taken-for-repository
blast_radius: "unmeasured: no count of use exists"
cause: git add fails on the devices that the sandbox mounts in the work tree
fix: leave special files out of the temporary index
pinned_by: >-
  tests/prove/test_causes.py::test_a_special_file_in_the_work_tree_is_passed_over
