---
title: A new worktree lacked the index
date: 2026-12-30
found_by: a trial as a team in its third week
where: src/scarlog/hooks/local_index.py
mechanism: disk-taken-for-repository
blast_radius: "unmeasured: no count of use exists"
cause: CLAUDE.md pointed to a file that git ignores
fix: the hooks write it before an agent looks
pinned_by: tests/hooks/test_local_index.py::test_a_conversation_starts_with_it
