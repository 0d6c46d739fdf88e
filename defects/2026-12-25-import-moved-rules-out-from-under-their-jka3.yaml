title: import moved rules out from under their headings
date: 2026-12-25
found_by: a model's trial that followed the manual
where: src/scarlog/importing/bullets.py
mechanism: context-lost-in-a-move
blast_radius: 2 of 2 importers of bullets
cause: only the nearest heading was kept, a Cursor rule kept none, and a lead-in counted only with a colon
fix: all the headings become the area's title, or else the bullet stays
pinned_by: tests/importing/test_import.py::test_a_moved_bullet_keeps_every_heading
