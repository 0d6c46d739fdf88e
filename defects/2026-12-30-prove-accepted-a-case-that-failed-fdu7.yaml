---
title: prove accepted a case that failed without the fix and was skipped with it
date: 2026-12-30
found_by: a review of the code
where: src/scarlog/prove/judging.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: no count of use exists"
cause: one case's pass and another's failure counted as one test
fix: require a case that both runs have
pinned_by: >-
  tests/prove/test_causes.py::test_a_case_that_the_fix_only_skips_is_not_proven
