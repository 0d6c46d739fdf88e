title: prove called a test proven for want of its sample
date: 2026-12-29
found_by: a trial with default settings
where: src/scarlog/prove/parts.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: no count of use exists"
cause: every file that was no test was undone as part of the fix
fix: undo source files and blamed files alone
pinned_by: tests/prove/test_causes.py::test_a_sample_that_came_with_the_fix_is_not_the_fix
