---
title: A skipped test passed as a pin
date: 2026-12-30
found_by: a trial as a team in its third week
where: src/scarlog/store/pins/pinning.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: no count of use exists"
cause: a test whose name was in the file was taken to run
fix: read the marks that switch a test off, in each language
pinned_by: tests/lint/test_pins.py::test_a_test_that_is_switched_off_is_reported
