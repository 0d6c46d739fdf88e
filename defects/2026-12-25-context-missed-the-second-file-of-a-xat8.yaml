title: context missed the second file of a where
date: 2026-12-25
found_by: a review of the source
where: src/scarlog/context/loading.py
mechanism: one-fact-two-places
blast_radius: "2 of 7 readers of where: context and new --beside"
cause: each reader split a where at its commas in its own way, or not at all
fix: Defect.places, files and blamed are the one reading
pinned_by: tests/authoring/test_new.py::test_each_place_of_a_where_with_commas_is_found_by_every_command
