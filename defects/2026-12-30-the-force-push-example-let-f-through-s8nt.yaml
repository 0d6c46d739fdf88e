---
title: the force-push example let -f through
date: 2026-12-30
found_by: a trial with everyday commands
where: src/scarlog/lint/checks/enforcement.py
mechanism: one-spelling-handled
blast_radius: 2 pages of the docs
cause: the example's regex named only the long option
fix: >-
  match -f, its clusters and a + refspec, and test the regex as the docs give it
pinned_by: >-
  tests/hooks/test_command_rules.py::test_the_force_push_example_of_the_docs_is_right
