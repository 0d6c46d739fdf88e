---
title: A test in a submodule was called missing
date: 2026-12-30
found_by: a trial as a team in its third week
where: src/scarlog/store/pins/locate.py
mechanism: absent-taken-for-empty
blast_radius: "unmeasured: no count of use exists"
cause: a snapshot does not list the files of a submodule
fix: take a path in a submodule on trust
pinned_by: tests/lint/test_pins.py::test_a_test_in_a_submodule_exists
