---
title: an interrupted check --fix uncovered baselined findings
date: 2026-12-30
found_by: a fault test
where: src/scarlog/authoring/repairs.py
mechanism: last-step-not-last
blast_radius: "unmeasured: found before any release"
cause: >-
  the baseline was written after the repaired texts, and a second run no longer
  saw the findings that it had to carry over
fix: write the baseline first
pinned_by: tests/e2e/test_interruption.py::test_every_write_can_fail
