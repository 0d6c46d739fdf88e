---
title: refs and the reflog were read as files
date: 2026-12-30
found_by: reading our code against git's manual
where: src/scarlog/vcs/history.py
mechanism: outside-fact-unchecked
blast_radius: 4 refs, and 4 readers of the reflog
cause: >-
  a reftable repository keeps CHERRY_PICK_HEAD, the other pseudo-refs and the
  reflog in its tables, so a pick under way and a moved HEAD went unnoticed
fix: ask git for refs, and take only a stamp of the file that changes with HEAD
pinned_by: >-
  tests/vcs/test_reftable.py::test_the_commits_that_are_being_brought_in
