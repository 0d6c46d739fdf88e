title: A user's git variables and settings changed scarlog's answers
date: 2026-12-29
found_by: a trial with Magit and other git set-ups
where: src/scarlog/base/git_env.py
mechanism: outside-fact-unchecked
blast_radius: "unmeasured: no count of use exists"
cause: git inherited the user's pathspec, diff and log preferences, and its output was read as if it had the defaults
fix: one command line and one environment for every git process that is read
pinned_by: tests/vcs/test_surroundings.py::test_a_variable_changes_no_answer
