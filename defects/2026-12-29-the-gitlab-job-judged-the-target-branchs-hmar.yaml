title: The GitLab job judged the target branch's commits too
date: 2026-12-29
found_by: a trial of a merged-results pipeline
where: docs/ci.md
mechanism: outside-fact-unchecked
blast_radius: "unmeasured: no count of use exists"
cause: HEAD is a merge with today's target there, and the base was the old fork point
fix: take the target's commit in that merge as the base
pinned_by: tests/setup/test_ci_jobs.py::test_gitlab_judges_a_merged_result_against_the_commit_that_it_was_merged_with
