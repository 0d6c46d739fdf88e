title: A date passed as a blast radius
date: 2026-12-25
found_by: a new test
where: src/scarlog/matching/field_text.py
mechanism: overlapping-patterns
blast_radius: 1 of 14 vague test phrases passed as a count
cause: the pattern for 'since 2026' took the year of a full date, and the month and day were left to pass as a count
fix: the year pattern stops short of a hyphen, so the date pattern takes the whole date
pinned_by: tests/lint/test_entry_checks.py::test_neither_count_nor_reason
