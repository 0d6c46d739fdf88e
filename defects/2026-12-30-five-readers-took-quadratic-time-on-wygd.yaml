---
title: five readers took quadratic time on repeated characters
date: 2026-12-30
found_by: fuzzing, and long runs of one token
where: src/scarlog/agents/patches.py
mechanism: quadratic-regex
blast_radius: >-
  5 readers: patches, agent settings, package.json, Go reports and test files
cause: >-
  a regex searched to the end from each space, blank line, escaped quote or
  unclosed comment
fix: each now passes over such a run once
pinned_by: tests/test_fuzz_findings.py::test_a_patch_with_many_spaces_in_a_name
