---
title: hunt showed an unrelated change as the fix
date: 2026-12-30
found_by: a trial as a team in its third week
where: src/scarlog/hunt/brief.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: no count of use exists"
cause: the commit that brought an entry was taken for its fix
fix: take fixed_in, or a commit that changes a file in where
pinned_by: >-
  tests/following/test_fixed_in.py::test_a_commit_that_leaves_where_untouched_is_not_the_fix
