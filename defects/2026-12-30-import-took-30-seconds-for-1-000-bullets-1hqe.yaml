---
title: import took 30 seconds for 1,000 bullets
date: 2026-12-30
found_by: a trial on public repositories
where: src/scarlog/importing/bullets.py
mechanism: conversion-at-each-call
blast_radius: "unmeasured: no count of use exists"
cause: the area was parsed again for each rule
fix: collect an area's rules and insert them at once
pinned_by: >-
  tests/importing/test_import.py::test_an_area_is_parsed_as_often_for_many_bullets_as_for_few
