title: uninstall took the rules away from agents
date: 2026-12-29
found_by: a trial with default settings
where: src/scarlog/setup/removal.py
mechanism: context-lost-in-a-move
blast_radius: "unmeasured: no count of use exists"
cause: rendered rules were removed as wiring, though no other file loads them
fix: leave them as plain files
pinned_by: tests/render/test_nothing_lost.py::test_uninstall_leaves_the_rules_loading_and_init_takes_them_back
