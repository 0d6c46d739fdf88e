title: An entry with an absolute where was never recalled
date: 2026-12-25
found_by: a model's trial that followed the manual
where: src/scarlog/cli/commands/new.py
mechanism: one-spelling-handled
blast_radius: "3 of 3 spellings tried: absolute, from a sub-folder, misspelt"
cause: new stored the path as typed, and every lookup is by the path from the root
fix: new and learn add rewrite the path, and note a file that does not exist
pinned_by: tests/authoring/test_new.py::test_places_are_stored_from_the_root
