title: A fix after a ticket or a component needed no entry
date: 2026-12-29
found_by: a replay of public histories
where: src/scarlog/matching/fix_wording.py
mechanism: one-spelling-handled
blast_radius: "unmeasured: no count of use exists"
cause: the word fix was looked for only at the start of the subject
fix: split off the labels first, and know other wordings
pinned_by: tests/matching/test_fix_subjects.py::test_a_fix
