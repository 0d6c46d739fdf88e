---
title: Another generator erased the block
date: 2026-12-29
found_by: a trial with Ruler as a new user
where: src/scarlog/render/targets.py
mechanism: name-taken-in-users-repository
blast_radius: "unmeasured: no count of use exists"
cause: CLAUDE.md was taken for a file that only people edit
fix: recognise the generator, and write to files that it keeps or to its sources
pinned_by: tests/render/test_generators.py::test_the_real_ruler
