---
title: A test with a quote in its title was missing from Node's report
date: 2026-12-30
found_by: a trial with the real tool
where: src/scarlog/prove/reports/case_lookup.py
mechanism: outside-fact-unchecked
blast_radius: "unmeasured: no count of use exists"
cause: Node 20 escapes a quote twice
fix: unescape titles once more when comparing them
pinned_by: tests/prove/test_reports.py::test_a_quote_that_was_escaped_twice
