title: An included template was called misnamed
date: 2026-12-25
found_by: reading the code
where: src/scarlog/lint/checks/unreadable.py
mechanism: one-job-two-paths
blast_radius: "1 of 1 tried: a false warning, which fails --strict"
cause: a template takes effect by its name or by an include, and the check knew only the name
fix: a file that another template names is left alone
pinned_by: tests/render/test_render.py::test_a_template_that_another_includes_is_not_misnamed
