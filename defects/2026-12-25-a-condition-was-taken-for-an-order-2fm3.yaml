title: A condition was taken for an order
date: 2026-12-25
found_by: reading the findings on public repositories
where: src/scarlog/lint/orders.py
mechanism: overlapping-patterns
blast_radius: 1 of 50 sampled rule-form findings
cause: "'you don't' counted as an order even after 'when' or 'if'"
fix: a word of address does not count after when or if
pinned_by: tests/lint/test_instruction_checks.py::test_descriptions
