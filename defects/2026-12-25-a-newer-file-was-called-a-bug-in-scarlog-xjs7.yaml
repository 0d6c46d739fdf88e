title: A newer file was called a bug in scarlog
date: 2026-12-25
found_by: a review of the source
where: src/scarlog/store/yaml/fields.py
mechanism: one-job-two-paths
blast_radius: "5 readers: library sync, learn add, TOML import, split plans and weekly summaries"
cause: only Project.read turned a newer version into the upgrade message, and two readers never looked at the version
fix: the reader itself raises the error that names the file and the remedy
pinned_by: tests/store/test_version_1.py::test_a_newer_file_that_a_command_takes_in_asks_for_an_upgrade
