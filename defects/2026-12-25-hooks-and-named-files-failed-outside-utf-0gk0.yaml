title: Hooks and named files failed outside UTF-8 locales
date: 2026-12-25
found_by: a review of the source
where: src/scarlog/base/system_text.py
mechanism: conversion-at-each-call
blast_radius: 4 of 4 trials under an ASCII or Latin-1 locale, with paths in another script
cause: each place that touched the disk had to convert its path, and the hooks, import and split did not
fix: both entry points start again in Python's UTF-8 mode
pinned_by: tests/e2e/test_locales.py::test_hooks_judge_paths_in_any_script
