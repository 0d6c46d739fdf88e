---
title: merging lessons failed on SQLite 3.34
date: 2026-12-30
found_by: reading our SQL against SQLite's release notes
where: src/scarlog/local/uses.py
mechanism: outside-fact-unchecked
blast_radius: 1 of 2 upserts
cause: an upsert named no conflict target, which SQLite allows only since 3.35
fix: name the target, and test every statement for later syntax
pinned_by: >-
  tests/local/test_old_sqlite.py::test_no_statement_needs_a_later_sqlite
