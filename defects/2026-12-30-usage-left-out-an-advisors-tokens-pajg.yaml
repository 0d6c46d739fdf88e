---
title: usage left out an advisor's tokens
date: 2026-12-30
found_by: a transcript with usage.iterations
where: src/scarlog/usage/reading.py
mechanism: outside-fact-unchecked
blast_radius: 90,000 of 90,005 input tokens in the sample
cause: >-
  a message's own counts leave out advisor and compaction requests, and sum the
  others
fix: >-
  count each such iteration under its model, and take the peak from single
  requests
pinned_by: >-
  tests/usage/test_usage.py::test_advisor_and_compaction_tokens_count_once_under_their_own_model
