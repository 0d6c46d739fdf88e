---
title: usage put an evening's work on the next day
date: 2026-12-30
found_by: a trial with TZ=PST8
where: src/scarlog/usage/reading.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: every user outside UTC"
cause: days were cut in UTC
fix: >-
  show local days, and save UTC days so that a change of zone counts nothing
  twice
pinned_by: tests/usage/test_usage.py::test_days_are_the_users_own
