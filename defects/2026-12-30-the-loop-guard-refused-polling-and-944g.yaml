---
title: the loop guard refused polling and rewritten scripts
date: 2026-12-30
found_by: a trial with everyday commands
where: src/scarlog/hooks/guards/loops.py
mechanism: guess-taken-for-fact
blast_radius: >-
  27 of 27 polling commands and 5 of 5 rewritten files in the tests' tables
cause: >-
  a call's answer was taken to depend on the files that git sees, and on nothing
  else
fix: >-
  exempt polling, and count named files, edits, installs and waits as progress
pinned_by: tests/hooks/test_loops.py::test_polling_is_no_loop
