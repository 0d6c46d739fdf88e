title: Readers
paths: [src/scarlog/matching/**, src/scarlog/credentials/**, src/scarlog/store/**]
rules:
  - id: test-overlapping-patterns
    never: add a pattern beside others without trying text that two of them match
    always: keep such a text as a test
    because: the first pattern took half of a date, and the rest passed as a count
    defects: [2026-12-25-a-date-passed-as-a-blast-radius-24e4, 2026-12-25-a-rust-test-path-was-taken-for-a-folder-m5ub]
    added: 2026-12-25
