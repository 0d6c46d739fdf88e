---
title: A JUnit test with a display name was missing from Gradle's report
date: 2026-12-30
found_by: a trial with the real tool
where: src/scarlog/prove/reports/case_lookup.py
mechanism: one-spelling-handled
blast_radius: "unmeasured: no count of use exists"
cause: only the method's name was looked up
fix: read display names from the test's source
pinned_by: tests/prove/test_reports.py::test_display_names
