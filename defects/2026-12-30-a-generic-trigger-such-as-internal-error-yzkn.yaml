---
title: >-
  a generic trigger such as "internal error" recalled its fix for unrelated
  failures
date: 2026-12-30
found_by: a trial with the triggers that people write
where:
  - src/scarlog/matching/error_signature.py
  - src/scarlog/matching/error_output.py
mechanism: guess-taken-for-fact
blast_radius: 11 of 13 generic triggers that were tried
cause: >-
  any word of eight letters, and any two uncommon words, counted as evidence of
  one error
fix: >-
  plain words need two that are distinctive, and stock messages need their
  subject
pinned_by: >-
  tests/hooks/test_lesson_hints.py::test_a_generic_trigger_recalls_nothing
