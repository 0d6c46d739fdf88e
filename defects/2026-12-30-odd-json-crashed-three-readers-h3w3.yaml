---
title: odd JSON crashed three readers
date: 2026-12-30
found_by: fuzzing, and long runs of one token
where: src/scarlog/prove/reports/go_json.py
mechanism: input-without-a-limit
blast_radius: "3 readers: Go's and Jest's reports, and a tool's result"
cause: >-
  deep nesting raises RecursionError, and a program under test may print the
  keys of an event with other types
fix: treat both as text that is no event
pinned_by: tests/test_fuzz_findings.py::test_other_json_among_the_events_of_go
