title: The gate asked again for fixes that a branch does not bring
date: 2026-12-29
found_by: a trial on public repositories
where: src/scarlog/lint/fixes/exemptions.py
mechanism: history-taken-for-content
blast_radius: "unmeasured: no count of use exists"
cause: it judged each commit by its message, even one that the base had by a squash or that was reverted
fix: compare the lines of the fix with the base and with HEAD
pinned_by: tests/lint/test_fix_coverage.py::test_a_fix_that_has_reached_the_base_needs_no_entry_again
