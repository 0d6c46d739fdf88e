title: search took a pasted error for flags
date: 2026-12-25
found_by: a model's trial that followed the manual
where: src/scarlog/cli/commands/search.py
mechanism: advice-not-tried
blast_radius: 4 of 4 pasted queries with a word that starts with a dash
cause: the help invites a pasted error, and the parser reads each leading dash as a flag
fix: only -h and words shaped like a long flag are flags, and the refusal names --
pinned_by: tests/search/test_search.py::test_a_pasted_dash_is_part_of_the_query
