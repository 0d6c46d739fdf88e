title: One entry covered every fix of a branch
date: 2026-12-29
found_by: a trial on public repositories
where: src/scarlog/lint/fixes/coverage.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: no count of use exists"
cause: any new entry id counted, even that of a renamed file, and an equal subject was taken for an amend
fix: an entry has to say something new, and to name a file that the fix changes
pinned_by: tests/lint/test_fix_coverage.py::test_one_entry_does_not_cover_an_unrelated_fix
