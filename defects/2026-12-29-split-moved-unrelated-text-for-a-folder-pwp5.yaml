title: split moved unrelated text for a folder called headings
date: 2026-12-29
found_by: a review of the code
where: src/scarlog/split/plan.py
mechanism: message-used-as-data
blast_radius: "unmeasured: no count of use exists"
cause: it looked for the word heading in a message that also holds a path
fix: the scope has a field that says where it came from
pinned_by: tests/split/test_split.py::test_cited_paths_do_not_move_an_unrelated_subsection
