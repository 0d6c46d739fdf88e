title: Every commit failed in a client without PATH
date: 2026-12-25
found_by: a model's trial that followed the manual
where: src/scarlog/setup/gates/managers/framework_entry.py
mechanism: one-job-two-paths
blast_radius: "1 of 3 trial repositories: the one with the pre-commit framework"
cause: only the plain git hooks fell back on the path that init records
fix: the framework's entry falls back on it too
pinned_by: tests/setup/test_adoption.py::test_the_framework_finds_scarlog_without_path
