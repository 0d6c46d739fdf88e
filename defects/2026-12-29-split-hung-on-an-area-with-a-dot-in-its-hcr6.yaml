title: split hung on an area with a dot in its name
date: 2026-12-29
found_by: a review of the code
where: src/scarlog/authoring/area_names.py
mechanism: retry-without-an-end
blast_radius: "unmeasured: no count of use exists"
cause: it added numbers to a name that no number makes valid
fix: an area that has the paths is used under its own name
pinned_by: tests/split/test_split.py::test_an_area_with_the_same_paths_is_used_whatever_its_name
