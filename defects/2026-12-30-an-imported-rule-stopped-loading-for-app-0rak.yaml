---
title: an imported rule stopped loading for app/[slug]
date: 2026-12-30
found_by: a trial on public repositories
where: src/scarlog/authoring/scopes.py
mechanism: one-job-two-paths
blast_radius: "unmeasured: no count of use exists"
cause: split escaped a folder's name in a glob, and import did not
fix: one function makes a glob of a path
pinned_by: >-
  tests/importing/test_import.py::test_a_rule_keeps_loading_for_a_folder_with_signs_in_its_name
