---
title: A retired rule made old entries errors
date: 2026-12-30
found_by: a trial as a team in its third week
where: src/scarlog/lint/checks/rule_form.py
mechanism: history-taken-for-content
blast_radius: "unmeasured: no count of use exists"
cause: broke was checked against today's rules, though it tells of the past
fix: accept an id that a rule once had
pinned_by: >-
  tests/lint/test_rule_life.py::test_a_retired_rule_leaves_old_entries_true
