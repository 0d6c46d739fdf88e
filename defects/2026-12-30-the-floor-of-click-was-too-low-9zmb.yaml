---
title: the floor of click was too low
date: 2026-12-30
found_by: make test-oldest
where: pyproject.toml
mechanism: outside-fact-unchecked
blast_radius: "1 command: new, on a terminal"
cause: >-
  before 8.4, click writes part of each prompt to standard output, in front of
  the path that new prints
fix: require 8.4, and test every floor with make test-oldest
pinned_by: tests/authoring/test_new.py::test_on_a_terminal_it_asks
