title: rule add failed on an empty list below its key
date: 2026-12-29
found_by: a review of the code
where: src/scarlog/store/yaml/edit.py
mechanism: one-spelling-handled
blast_radius: "unmeasured: no count of use exists"
cause: the brackets were removed only from the line of the key
fix: remove them from every line of the value
pinned_by: tests/authoring/test_new.py::test_a_first_rule_fits_any_empty_area
