title: Opposite corrections merged into a nonsense rule
date: 2026-12-25
found_by: a model's trial that followed the manual
where: src/scarlog/lessons/merging.py
mechanism: context-lost-in-a-move
blast_radius: "1 of 1 trials: Never use npm; use pnpm, always use pnpm; use npm"
cause: lessons were compared as one set of words, whichever field held them, and promote joined a field's texts
fix: a reversal stays apart, and promote asks which text holds
pinned_by: tests/lessons/test_lessons.py::test_a_reversal_is_not_merged_and_two_texts_make_no_rule
