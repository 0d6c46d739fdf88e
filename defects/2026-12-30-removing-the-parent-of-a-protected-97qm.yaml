---
title: removing the parent of a protected folder passed
date: 2026-12-30
found_by: a trial with everyday commands
where: src/scarlog/hooks/guards/rules.py
mechanism: one-spelling-handled
blast_radius: 23 of 23 removals and moves in the test's table passed
cause: a folder was judged by its own path, and not by the files in it
fix: judge each tracked file in a folder that is removed or moved
pinned_by: >-
  tests/hooks/test_command_rules.py::test_removing_the_parent_of_a_protected_folder_is_refused
