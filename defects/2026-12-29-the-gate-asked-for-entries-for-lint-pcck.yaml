title: The gate asked for entries for lint, tests and bumps
date: 2026-12-29
found_by: a replay of public histories
where: src/scarlog/lint/fixes/behaviour.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: no count of use exists"
cause: a subject that began with fix was taken for a bug, whatever the commit changed besides docs
fix: judge the paths, their content and what the subject says is fixed
pinned_by: tests/lint/test_fixed_paths.py::test_the_message_and_the_change_decide
