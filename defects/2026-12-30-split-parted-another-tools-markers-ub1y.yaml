---
title: split parted another tool's markers
date: 2026-12-30
found_by: a trial on public repositories
where: src/scarlog/split/parts.py
mechanism: context-lost-in-a-move
blast_radius: "unmeasured: no count of use exists"
cause: only tags were known to enclose text
fix: read marker comments as enclosures too, and move nothing between them
pinned_by: >-
  tests/split/test_destinations.py::test_what_may_hold_for_any_task_or_would_break_stays
