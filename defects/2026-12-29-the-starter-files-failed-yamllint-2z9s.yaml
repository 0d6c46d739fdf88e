title: The starter files failed yamllint
date: 2026-12-29
found_by: a trial as a new user
where: src/scarlog/setup/adoption.py
mechanism: outside-fact-unchecked
blast_radius: "unmeasured: no count of use exists"
cause: their comments passed 80 columns, and no test ran the linter
fix: shorter lines and a document start, tested with yamllint and Prettier
pinned_by: tests/setup/test_starter_files.py::test_the_starter_files_pass_the_usual_tools
