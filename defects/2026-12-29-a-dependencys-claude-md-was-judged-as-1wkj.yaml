title: A dependency's CLAUDE.md was judged as the team's
date: 2026-12-29
found_by: a trial that updated a vendored library
where: src/scarlog/store/instructions/loading.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: no count of use exists"
cause: every instruction file in the repository was taken for the team's own
fix: leave out vendored files and fixtures unless the team imports them
pinned_by: tests/store/test_foreign_files.py::test_init_takes_no_notice_of_them
