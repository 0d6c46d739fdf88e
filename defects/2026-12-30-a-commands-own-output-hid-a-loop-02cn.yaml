---
title: a command's own output hid a loop
date: 2026-12-30
found_by: a trial with everyday commands
where: src/scarlog/vcs/last_change.py
mechanism: guess-taken-for-fact
blast_radius: 6 of 7 commands in the test's table could repeat for ever
cause: any new write in the work tree was taken for progress, whoever made it
fix: >-
  leave out what the call redirects to, and untracked files written while it ran
pinned_by: tests/hooks/test_loops.py::test_its_own_output_is_no_progress
