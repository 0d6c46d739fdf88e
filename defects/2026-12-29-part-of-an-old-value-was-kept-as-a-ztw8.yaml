title: Part of an old value was kept as a comment
date: 2026-12-29
found_by: a review of the code
where: src/scarlog/store/records/lesson_edit.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: no count of use exists"
cause: a hash sign counted as a comment unless the new value held the same text
fix: ask the parser whether the field reads the same without it
pinned_by: tests/store/test_lesson_edit.py::test_a_hash_inside_the_old_value_is_no_comment
