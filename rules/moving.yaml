title: Moving
paths: [src/scarlog/importing/**, src/scarlog/split/**, src/scarlog/lessons/**]
rules:
  - id: keep-the-context  # scarlog: ignore needs-enforcement: its bugs share no pattern, so a review checks it
    never: move or merge people's text without the heading, lead-in or field that it stood under
    always: test two opposite texts that only their surroundings tell apart
    because: import put a rule for legacy handlers under new handlers
    added: 2026-12-25
    defects: [2026-12-25-import-moved-rules-out-from-under-their-jka3, 2026-12-25-opposite-corrections-merged-into-a-vmaq]
