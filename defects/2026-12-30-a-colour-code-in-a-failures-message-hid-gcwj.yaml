---
title: A colour code in a failure's message hid the failure from prove
date: 2026-12-30
found_by: a trial with the real tool
where: src/scarlog/prove/reports/junit.py
mechanism: outside-fact-unchecked
blast_radius: "unmeasured: no count of use exists"
cause: Node copies characters that XML forbids into its report
fix: drop them before parsing
pinned_by: >-
  tests/prove/test_reports.py::test_titles_and_messages_that_node_escapes_wrongly
