title: init switched off make lint
date: 2026-12-25
found_by: a new test
where: src/scarlog/setup/gates/makefile.py
mechanism: name-taken-in-users-repository
blast_radius: "unmeasured: found before any release"
cause: init creates the folders lint and rules, and make calls a target of that name up to date unless it is phony
fix: our Makefile block declares such targets phony
pinned_by: tests/setup/test_adoption.py::test_a_target_named_like_one_of_our_folders_still_runs
