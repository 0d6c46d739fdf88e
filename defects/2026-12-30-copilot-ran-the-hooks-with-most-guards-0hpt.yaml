---
title: Copilot ran the hooks with most guards off
date: 2026-12-30
found_by: a trial on the real client
where: src/scarlog/hooks/runner.py
mechanism: outside-fact-unchecked
blast_radius: "unmeasured: no count of use exists"
cause: >-
  every event that came through Claude Code's settings was taken for Claude
  Code's
fix: tell the sender from the event, and answer in its own form
pinned_by: tests/agents/test_other_agents.py::test_copilot_gets_each_answer_once
fixed_in: "34efb61a4a083093fc499591a79aa2110502f45e"
