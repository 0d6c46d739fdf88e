title: The hook and check disagreed on a moved line
date: 2026-12-29
found_by: a review of the code
where: src/scarlog/matching/guards.py
mechanism: one-job-two-paths
blast_radius: "unmeasured: no count of use exists"
cause: each had its own judge of a guard, and its own list of files to skip
fix: both call judge_change and Guard.covers
pinned_by: tests/matching/test_guards.py::test_the_hook_and_check_agree
