title: Switching unreadable off hid a lesson's other faults
date: 2026-12-25
found_by: code review
where: src/scarlog/lint/checks/unreadable.py
mechanism: one-job-two-paths
blast_radius: "2 checks: defect-fields and rule-case, for lessons"
cause: lesson faults of every kind were yielded by the unreadable check, not through Run.faults like those of other records
fix: Run.faults includes them, so each check yields its own
pinned_by: tests/lint/test_instruction_checks.py::test_switching_one_check_off_leaves_a_lessons_other_faults
