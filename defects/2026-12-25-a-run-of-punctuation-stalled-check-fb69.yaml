title: A run of punctuation stalled check
date: 2026-12-25
found_by: a stress test of the rule comparison
where: src/scarlog/lint/orders.py
mechanism: quadratic-regex
blast_radius: 7 of 11 stress inputs of 10,000 characters or so took over a second each
cause: the pattern for an order scanned a run of non-word characters again from each mark in it, and the pattern for a link target did so from each opening bracket
fix: long runs are cut short before the search, and a link target ends at the next closing bracket
pinned_by: tests/lint/test_orders.py::test_a_long_run_of_punctuation_is_cut_short_before_it_is_searched
