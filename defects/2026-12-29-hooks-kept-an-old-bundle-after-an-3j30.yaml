title: Hooks kept an old bundle after an upgrade
date: 2026-12-29
found_by: a review of the code
where: src/scarlog/local/bundle.py
mechanism: one-fact-two-places
blast_radius: "unmeasured: no count of use exists"
cause: the cache was stamped with the code, and the bundle only with the version number
fix: both use code_stamp
pinned_by: tests/e2e/test_upgrade.py::test_an_upgrade_that_keeps_the_version_rebuilds_the_bundles
