---
title: A rename cut entries off from their file
date: 2026-12-30
found_by: a trial as a team in its third week
where: src/scarlog/store/following/places.py
mechanism: context-lost-in-a-move
blast_radius: "unmeasured: no count of use exists"
cause: where was compared with today's paths as it was written
fix: follow each place through the history
pinned_by: tests/following/test_places.py::test_every_reader_follows_a_rename
