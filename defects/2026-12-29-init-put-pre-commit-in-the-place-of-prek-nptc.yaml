title: init put pre-commit in the place of prek
date: 2026-12-29
found_by: a trial with the real tools
where: src/scarlog/setup/gates/managers/prek.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: no count of use exists"
cause: the configuration's file name was taken to mean pre-commit, which cannot read prek's own settings
fix: the installed hook and the settings decide which program is run
pinned_by: tests/setup/managers/test_frameworks.py::test_a_clone_is_gated_after_the_usual_install
