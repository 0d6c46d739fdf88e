title: split moved personal text into the files of the team
date: 2026-12-29
found_by: a trial with default settings
where: src/scarlog/split/moving.py
mechanism: private-text-shared
blast_radius: "unmeasured: no count of use exists"
cause: it took the largest file at launch, which can be CLAUDE.local.md
fix: personal files are never split
pinned_by: tests/local/test_privacy.py::test_personal_text_moves_into_no_file_of_the_team
