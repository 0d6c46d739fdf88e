---
title: Stop replaced the answer of claude -p
date: 2026-12-30
found_by: a trial on the real client
where: src/scarlog/hooks/stop_checks.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: no count of use exists"
cause: a person was taken to be there, and any uncommitted file for the agent's
fix: >-
  count only what changed since the start, and only tell where a reply would be
  printed
pinned_by: >-
  tests/hooks/test_hints.py::test_without_a_person_the_reminder_does_not_replace_the_answer
fixed_in: "34efb61a4a083093fc499591a79aa2110502f45e"
