---
title: prove took a report that it could not parse for no report
date: 2026-12-30
found_by: a trial with the real tool
where: src/scarlog/prove/execution.py
mechanism: absent-taken-for-empty
blast_radius: "unmeasured: no count of use exists"
cause: the parser's error was dropped, and the exit code decided
fix: say inconclusive, with the parser's error
pinned_by: >-
  tests/prove/test_reports.py::test_a_report_that_cannot_be_parsed_gives_no_verdict
