title: Gates
paths: [src/scarlog/setup/gates/**, src/scarlog/setup/adoption.py]
rules:
  - id: ask-git-not-the-disk
    never: decide what a repository holds from the disk alone
    always: ask git or a snapshot
    because: a sparse checkout switched the commit gate off
    defects: [2026-12-25-the-commit-gate-was-off-in-a-sparse-uvjr]
    added: 2026-12-25
  - id: names-may-be-taken  # scarlog: ignore needs-enforcement: its bugs share no pattern, so a review checks it
    never: assume that a name is free in the user's repository
    always: test beside a file, target or ignore pattern of that name
    because: our lint folder switched off make lint
    defects: [2026-12-25-init-switched-off-make-lint-e1ut, 2026-12-25-init-refused-a-repository-that-ignores-sxvj]
    added: 2026-12-25
  - id: try-the-real-neighbour
    never: assume how git, a host or another tool behaves
    always: run the real tool in a test, an old version too
    because: an old pre-commit refused every commit after init
    added: 2026-12-29
    defects:
      - 2026-12-29-an-old-pre-commit-refused-every-commit-tpyq
      - 2026-12-29-the-starter-files-failed-yamllint-2z9s
