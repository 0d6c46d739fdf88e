---
title: promote wrote "Never I will use npm, always No, use pnpm here"
date: 2026-12-30
found_by: a trial with a captured correction
where: src/scarlog/lessons/promotion.py
mechanism: context-lost-in-a-move
blast_radius: "unmeasured: no count of use exists"
cause: >-
  what the agent and the user had said was put after never and always as it
  stood
fix: >-
  take a clause only from a text that reads as a bare order, and ask for the
  others
pinned_by: >-
  tests/lessons/test_corrections.py::test_a_captured_correction_is_accepted_as_it_is_and_promotion_asks
