---
title: an agent could skip the commit gate
date: 2026-12-30
found_by: a trial with everyday commands
where: src/scarlog/hook_main.py
mechanism: one-job-two-paths
blast_radius: 75 of 75 commands in the test's tables passed
cause: >-
  the gate stood on git's hooks, and nothing looked at the calls that commit
  without them
fix: refuse those calls, and name the trailers that waive
pinned_by: >-
  tests/hooks/test_gate_skipping.py::test_skipping_is_refused_with_the_way_to_waive
