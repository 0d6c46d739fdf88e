---
title: a lesson with no trigger never came back
date: 2026-12-30
found_by: a review of the path from a lesson to the agent
where: src/scarlog/bundling/entries_bundle.py
mechanism: one-job-two-paths
blast_radius: 6 of 8 kinds of lesson, whose templates have no trigger
cause: >-
  entries were compiled with cues for files, and rules with cues for tags, but
  lessons with neither
fix: compile the where and the tags of a lesson into cues for the same matcher
pinned_by: >-
  tests/hooks/test_lesson_hints.py::test_a_lesson_comes_back_by_its_file_once
