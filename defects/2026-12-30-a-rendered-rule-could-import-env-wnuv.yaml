---
title: a rendered rule could import .env
date: 2026-12-30
found_by: a trial against the real client
where: src/scarlog/render/escape.py
mechanism: outside-fact-unchecked
blast_radius: "unmeasured: no count of use exists"
cause: >-
  code spans were taken to be safe, but the client searches them in list items
fix: part a code span at each path that would be imported
pinned_by: tests/lint/test_what_loads.py::test_no_rendered_rule_imports_a_file
