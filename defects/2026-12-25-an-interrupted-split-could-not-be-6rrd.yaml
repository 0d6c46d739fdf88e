title: An interrupted split could not be finished by a second run
date: 2026-12-25
found_by: a new test
where: src/scarlog/authoring/drafts.py
mechanism: last-step-not-last
blast_radius: "unmeasured: found before any release"
cause: CLAUDE.md was cut before the rule files were rendered, so a second run found nothing to move and rendered nothing
fix: the cut is the last write
pinned_by: tests/e2e/test_interruption.py::test_every_write_can_fail
