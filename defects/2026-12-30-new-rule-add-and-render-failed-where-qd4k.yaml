---
title: new, rule add and render failed where git's folder is read-only
date: 2026-12-30
found_by: a trial in Codex's sandbox
where:
  - src/scarlog/store/writing.py
  - src/scarlog/render/hand_edits.py
mechanism: local-state-required
blast_radius: 3 commands that were tried, and all others that take the lock
cause: >-
  the lock, temporary files, backups and the record of renders all had to be
  written in git's folder
fix: >-
  lock the folder itself, and keep what must not be lost in a git-ignored folder
  of the work tree
pinned_by: tests/e2e/test_sandboxes.py::test_the_way_from_a_fix_to_a_guard
