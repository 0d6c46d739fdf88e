title: Writing
paths: [src/scarlog/**]
rules:
  - id: absence-is-no-evidence
    never: read missing data as a count of zero or a pass
    always: say that it is unknown, or report it
    because: a fresh clone had no counts, and maintain archived lessons as unused
    added: 2026-12-29
    defects: [2026-12-29-maintain-archived-lessons-in-a-fresh-sura, 2026-12-29-a-misplaced-area-was-dropped-in-silence-8msq]
  - id: act-on-no-guess
    never: overwrite text or give a verdict on a guess
    always: keep a backup, or refuse and name the doubt
    because: render took a committed hand edit for stale output and erased it
    added: 2026-12-29
    defects: [2026-12-29-render-erased-a-committed-hand-edit-p2vk, 2026-12-29-a-rule-in-windows-1250-was-garbled-zcfg]
  - id: one-home-for-a-decision
    never: make a decision a second time in another module
    always: call its home, which docs/architecture.md lists
    because: the hook and check each judged a guard, and disagreed on a moved line
    added: 2026-12-29
    defects: [2026-12-29-the-hook-and-check-disagreed-on-a-moved-kzf8, 2026-12-29-hooks-kept-an-old-bundle-after-an-3j30]
  - id: test-other-spellings
    never: match what a person typed in one spelling only
    always: bring it to one form first, and test the others
    because: a clause that began with "do not" rendered as its opposite
    added: 2026-12-25
    defects: [2026-12-25-a-rule-rendered-as-its-opposite-16g4, 2026-12-25-an-entry-with-an-absolute-where-was-9qkv, 2026-12-25-a-polite-no-was-captured-as-a-correction-78f8]
  - id: write-through-the-repo
    never: write a file of the work tree with `write_atomic` itself
    always: use `Repo.write` or `save`
    because: a killed `hooks install` left its draft in `hooks/`
    defects: [2026-12-25-a-killed-hooks-install-left-a-stray-file-zj2t]
    added: 2026-12-25
    enforce:
      - content: 'write_atomic\((\w+\.)*repo\.on_disk\('
        blocks: ["write_atomic(project.repo.on_disk(path), data)"]
        allows: ["write_atomic(repo.local(name), data)"]
