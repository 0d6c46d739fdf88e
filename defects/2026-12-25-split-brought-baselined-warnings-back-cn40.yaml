title: split brought baselined warnings back
date: 2026-12-25
found_by: a model's trial that followed the manual
where: src/scarlog/lint/checks/similar_rule.py
mechanism: identity-depends-on-order
blast_radius: 2 warnings in 1 of 3 trial repositories
cause: the baseline knew a pair of like rules by the later one, and a move can swap them
fix: a finding may use the allowance of its other homes
pinned_by: tests/lint/test_baseline.py::test_two_like_rules_may_change_places
