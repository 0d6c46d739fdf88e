title: init overrode an included rules target
date: 2026-12-25
found_by: a model's trial that followed the manual
where: src/scarlog/setup/gates/makefile.py
mechanism: name-taken-in-users-repository
blast_radius: 1 of 3 trial repositories
cause: only included files that end in .mk were searched for the target
fix: include lines are followed by file name
pinned_by: tests/setup/test_adoption.py::test_an_included_rules_target_is_kept
