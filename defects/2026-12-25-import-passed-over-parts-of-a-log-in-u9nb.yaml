title: import passed over parts of a log in silence
date: 2026-12-25
found_by: a model's trial that followed the manual
where: src/scarlog/importing/log_parser.py
mechanism: context-lost-in-a-move
blast_radius: "3 kinds of text: a short entry, a sub-section and a field on two lines"
cause: the filter that tells a log from other Markdown also chose the entries
fix: any part with a field is imported or listed, and sub-sections go under notes
pinned_by: tests/importing/test_import.py::test_no_part_of_a_log_is_dropped_in_silence
