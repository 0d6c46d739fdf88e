title: Two branches that each added a rule conflicted
date: 2026-12-29
found_by: a trial as a new user
where:
  - src/scarlog/merging/premerge.py
  - src/scarlog/setup/merge_driver.py
mechanism: one-fact-two-places
blast_radius: "unmeasured: no count of use exists"
cause: git merges by lines, and both rules went to one place in the area and in each file generated from it
fix: init sets up a merge driver that merges by rule id
pinned_by: tests/merging/test_branches.py::test_rules_in_old_and_new_areas_merge
