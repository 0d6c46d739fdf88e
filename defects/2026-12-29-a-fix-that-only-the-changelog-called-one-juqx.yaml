title: A fix that only the changelog called one needed no entry
date: 2026-12-29
found_by: a replay of public histories
where: src/scarlog/lint/fixes/signs.py
mechanism: one-spelling-handled
blast_radius: "unmeasured: no count of use exists"
cause: the gate saw that a changelog changed, but did not read the new lines
fix: read the new entries and the heading that each stands under
pinned_by: tests/lint/test_fixed_paths.py::test_new_entries_in_the_changelog_tell_the_kind
