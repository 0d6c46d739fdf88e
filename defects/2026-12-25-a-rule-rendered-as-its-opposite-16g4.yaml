title: A rule rendered as its opposite
date: 2026-12-25
found_by: a model's trial that followed the manual
where: src/scarlog/model/rules.py
mechanism: one-spelling-handled
blast_radius: "unmeasured: any rule whose never starts with do not"
cause: only a leading never was taken off the clause, so another negation was doubled
fix: every leading negation is taken off
pinned_by: tests/authoring/test_new.py::test_a_negation_is_not_doubled
