---
title: SARIF lacked what code scanning requires
date: 2026-12-30
found_by: reading the output against GitHub's manual
where: src/scarlog/lint/formats/sarif.py
mechanism: outside-fact-unchecked
blast_radius: "unmeasured: every upload"
cause: >-
  the output followed the schema, but GitHub also requires fullDescription, and
  matches alerts by a fingerprint
fix: give both, with a fingerprint that has no line number in it
pinned_by: >-
  tests/lint/test_formats.py::test_sarif_fingerprints_differ_and_outlast_moved_lines
