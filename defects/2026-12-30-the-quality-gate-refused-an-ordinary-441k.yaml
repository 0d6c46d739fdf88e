---
title: the quality gate refused an ordinary correction
date: 2026-12-30
found_by: a trial with honest scores
where: src/scarlog/lessons/gate.py
mechanism: one-spelling-handled
blast_radius: "unmeasured: no count of use exists"
cause: >-
  55% of the weight measures how hard a lesson was to find out, and a correction
  is simply told
fix: >-
  count those scores as met for a correction, and refuse one that does not say
  what to do
pinned_by: >-
  tests/lessons/test_corrections.py::test_an_ordinary_correction_passes_the_gate
