title: An old pre-commit refused every commit
date: 2026-12-29
found_by: a trial with the real tools
where: src/scarlog/setup/gates/managers/pre_commit.py
mechanism: outside-fact-unchecked
blast_radius: "unmeasured: no count of use exists"
cause: our entry used stage names that exist only from version 3.2
fix: init asks the installed version, and writes the names that it knows
pinned_by: tests/setup/managers/test_frameworks.py::test_an_old_version_gets_the_stage_names_that_it_knows
