title: Writing
paths: [src/scarlog/**]
rules:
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
