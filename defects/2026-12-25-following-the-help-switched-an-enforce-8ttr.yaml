title: Following the help switched an enforce off
date: 2026-12-25
found_by: a model's trial that followed the manual
where: src/scarlog/store/yaml/read.py
mechanism: advice-not-tried
blast_radius: "1 of 1 trials: the pasted regex matched nothing, and check passed"
cause: the help wrapped the value in single quotes without taking off those that it had
fix: the help swaps the quotes, and a backspace in a regex is a finding
pinned_by: tests/store/test_saved_files.py::test_a_value_that_yaml_would_misread_gets_its_line_and_repair
