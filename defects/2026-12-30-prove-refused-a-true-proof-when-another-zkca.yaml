---
title: prove refused a true proof when another cargo target ran no test
date: 2026-12-30
found_by: a trial with the real tool
where: src/scarlog/prove/outcome.py
mechanism: one-spelling-handled
blast_radius: "unmeasured: no count of use exists"
cause: totals of 0 passed and 1 failed were no sign that a test had run
fix: read each test's result, and count failed tests as run
pinned_by: >-
  tests/prove/test_cargo.py::test_another_targets_empty_totals_do_not_spoil_a_proof
