---
title: Two new areas conflicted in AGENTS.md
date: 2026-12-29
found_by: merging two branches with plain git
where: src/scarlog/render/templates/block.md.j2
mechanism: one-fact-two-places
blast_radius: "unmeasured: no count of use exists"
cause: >-
  the block listed every scoped area, so each branch added a line at one place
fix: one sentence that names no area
pinned_by: >-
  tests/render/test_parallel_branches.py::test_two_branches_change_two_areas
