title: A folded trailer was taken for empty
date: 2026-12-29
found_by: a trial on public repositories
where: src/scarlog/matching/trailers.py
mechanism: one-spelling-handled
blast_radius: "unmeasured: no count of use exists"
cause: a regex read one line, and git lets a value go on in indented lines
fix: unfold the lines first
pinned_by: tests/lint/test_fix_coverage.py::test_trailers
