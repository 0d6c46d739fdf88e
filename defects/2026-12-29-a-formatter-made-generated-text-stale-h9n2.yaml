---
title: A formatter made generated text stale
date: 2026-12-29
found_by: a trial with Prettier as a new user
where: src/scarlog/render/compare.py
mechanism: one-spelling-handled
blast_radius: "unmeasured: no count of use exists"
cause: >-
  output was compared byte for byte, so a blank line or a wrapped rule counted
  as stale or as a hand edit
fix: compare the parsed wording, and keep the layout of what did not change
pinned_by: >-
  tests/render/test_formatters.py::test_a_formatter_causes_no_finding_and_is_not_undone
