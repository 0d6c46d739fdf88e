title: One byte was read from a pipe
date: 2026-12-25
found_by: a review of the source
where: src/scarlog/cli/paths.py
mechanism: size-trusted-for-content
blast_radius: "3 commands: learn add, import and split"
cause: the reader asked for the file's size and one byte more, and a pipe's size is 0
fix: a file that the user names is read to its end or to the limit
pinned_by: tests/e2e/test_terminal.py::test_a_named_file_may_be_a_pipe
