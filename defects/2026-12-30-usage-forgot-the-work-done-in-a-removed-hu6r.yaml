---
title: usage forgot the work done in a removed worktree
date: 2026-12-30
found_by: a trial with a sibling worktree
where: src/scarlog/usage/measure.py
mechanism: absent-taken-for-empty
blast_radius: "unmeasured: no count of use exists"
cause: only the worktrees that git lists today were matched against transcripts
fix: remember each worktree's root in the local state
pinned_by: tests/usage/test_usage.py::test_a_removed_work_tree_still_counts
