title: A huge commit message was read whole
date: 2026-12-25
found_by: the benchmark of oversized input
where: src/scarlog/lint/checking.py
mechanism: input-without-a-limit
blast_radius: "1 of 10 oversized inputs: 4 GiB took 120 s and 12 GiB"
cause: the message file was the one input with no limit
fix: 4 MiB are read, and a diff below the scissors line is left unread
pinned_by: tests/e2e/test_terminal.py::test_endless_input_is_refused
