title: maintain archived a lesson of the same day
date: 2026-12-25
found_by: a model's trial that followed the manual
where: src/scarlog/lessons/maintenance.py
mechanism: one-job-two-paths
blast_radius: 1 of 2 ways to merge
cause: a merge by learn add counted as a use, and one by maintain did not
fix: maintain marks the lesson that stays as used
pinned_by: tests/lessons/test_lessons.py::test_a_new_lesson_is_not_archived_with_the_old_one_that_it_joined
