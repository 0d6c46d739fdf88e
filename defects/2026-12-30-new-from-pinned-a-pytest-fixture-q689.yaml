---
title: new --from pinned a pytest fixture
date: 2026-12-30
found_by: adopting scarlog in a public repository
where: src/scarlog/store/pins/languages/python.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: found before any release"
cause: >-
  any function whose name starts with test counted as a test, and fixtures are
  often named test_app
fix: >-
  a function with a fixture decorator is a helper, and helpers are never
  proposed
pinned_by: tests/history/test_uses.py::test_new_from_takes_no_fixture_for_a_test
