---
title: a command rule refused words that were only edited or sent
date: 2026-12-30
found_by: a trial with everyday commands
where: src/scarlog/shell/command_line.py
mechanism: known-formats-only
blast_radius: 37 of 41 harmless commands in the test's table were refused
cause: only the words of echo, grep and a commit message were known to be data
fix: >-
  know the data of editors, clients and inline code, and take no option in data
  for an option
pinned_by: tests/hooks/test_command_rules.py::test_words_that_are_only_data_pass
