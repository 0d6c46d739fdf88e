title: A decision merged into its opposite
date: 2026-12-29
found_by: a trial with default settings
where: src/scarlog/lessons/merging.py
mechanism: context-lost-in-a-move
blast_radius: "unmeasured: no count of use exists"
cause: lessons were compared as sets of words, without order, negation or numbers
fix: compare each field for signs of disagreement first
pinned_by: tests/lessons/test_opposites.py::test_another_decision_is_merged_by_neither_learn_nor_maintain
