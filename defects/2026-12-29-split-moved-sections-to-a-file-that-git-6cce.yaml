title: split moved sections to a file that git ignores
date: 2026-12-29
found_by: a trial on a public repository that ignores .claude/
where: src/scarlog/authoring/drafts.py
mechanism: context-lost-in-a-move
blast_radius: "unmeasured: no count of use exists"
cause: nothing asked whether other clones would get the rendered file
fix: refuse a home that git ignores
pinned_by: tests/importing/test_meaning.py::test_text_does_not_move_to_where_git_ignores_it
