---
title: installing on Python 3.15 needed a compiler
date: 2026-12-30
found_by: an install on Python 3.15
where: pyproject.toml
mechanism: outside-fact-unchecked
blast_radius: "2 packages: ruamel.yaml.clib, and ast-grep-py under pre-commit"
cause: neither has a wheel for 3.15
fix: >-
  read YAML through PyYAML's libyaml, which has one, and let the pre-commit hook
  go on without ast-grep
pinned_by: >-
  tests/e2e/test_main_path.py::test_installed_from_a_wheel_with_no_compiler
