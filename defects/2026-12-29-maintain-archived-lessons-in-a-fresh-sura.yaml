title: maintain archived lessons in a fresh clone
date: 2026-12-29
found_by: a trial with default settings
where: src/scarlog/lessons/maintenance.py
mechanism: absent-taken-for-empty
blast_radius: "unmeasured: no count of use exists"
cause: a clone with no counts was read as one that had seen no use
fix: count disuse only while the clone kept counts
pinned_by: tests/lessons/test_opposites.py::test_only_the_time_that_a_clone_has_counted_is_disuse
