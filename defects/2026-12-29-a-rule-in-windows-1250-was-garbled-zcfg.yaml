title: A rule in Windows-1250 was garbled
date: 2026-12-29
found_by: a trial with default settings
where: src/scarlog/base/encoding.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: no count of use exists"
cause: bytes that were not UTF-8 were read as Windows-1252
fix: report the file as unreadable, with a command that converts it
pinned_by: tests/store/test_saved_files.py::test_no_encoding_is_guessed
fixed_in: "834424cc74d9f589ab8688b92ebf921bb7c8f694"
