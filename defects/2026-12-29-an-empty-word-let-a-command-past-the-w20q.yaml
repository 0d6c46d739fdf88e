title: An empty word let a command past the guards
date: 2026-12-29
found_by: a review of the code
where: src/scarlog/shell/command.py
mechanism: empty-input-not-handled
blast_radius: "unmeasured: no count of use exists"
cause: the parser took the first character of a shell option that was empty, and a hook that fails lets the call through
fix: use startswith, and try empty words after each program that the parser knows
pinned_by: tests/shell/test_parser.py::test_an_empty_word_hides_no_later_command
