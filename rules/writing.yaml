title: Writing
paths: [src/scarlog/**]
rules:
  - id: absence-is-no-evidence  # scarlog: ignore needs-enforcement: its bugs share no pattern, so a review checks it
    never: read missing data as a count of zero or a pass
    always: say that it is unknown, or report it
    because: a fresh clone had no counts, and maintain archived lessons as unused
    added: 2026-12-29
    defects: [2026-12-29-maintain-archived-lessons-in-a-fresh-sura, 2026-12-29-a-misplaced-area-was-dropped-in-silence-8msq, 2026-12-30-prove-took-a-report-that-it-could-not-aewc]
  - id: act-on-no-guess
    never: overwrite text or give a verdict on a guess
    always: keep a backup, or refuse and name the doubt
    because: render took a committed hand edit for stale output and erased it
    added: 2026-12-29
    defects: [2026-12-29-render-erased-a-committed-hand-edit-p2vk, 2026-12-29-a-rule-in-windows-1250-was-garbled-zcfg]
    enforce:
      - content: '["'']cp125\d["'']'
        blocks: ['return Decoded(body.decode("cp1252"), "cp1252")']
        allows: ['text = data.decode("utf-8")']
  - id: import-gitpython-late
    never: import GitPython at the top of a module
    always: import it in the function that uses it
    because: without git, even `--help` ended in a traceback
    added: 2026-12-30
    defects: [2026-12-25-without-git-init-and-help-failed-with-an-xvqk]
    enforce:
      - content: "^(import git$|from git[ .])"
        blocks: [import git]
        allows: ["    import git"]
  - id: limit-every-input
    never: trust the size or the depth of what a reader is given
    always: set a limit, and catch RecursionError around a parser
    because: >-
      a huge commit message, a large data file and deeply nested JSON each
      stalled or crashed a command
    added: 2026-12-30
    defects:
      - 2026-12-30-odd-json-crashed-three-readers-h3w3
      - 2026-12-25-a-huge-commit-message-was-read-whole-gjhw
      - 2026-12-29-a-large-data-file-ran-check-out-of-tfs1
  - id: one-home-for-a-decision  # scarlog: ignore needs-enforcement: its bugs share no pattern, so a review checks it
    never: make a decision a second time in another module
    always: call its home, which docs/architecture.md lists
    because: the hook and check each judged a guard, and disagreed on a moved line
    added: 2026-12-29
    defects: [2026-12-29-the-hook-and-check-disagreed-on-a-moved-kzf8, 2026-12-29-hooks-kept-an-old-bundle-after-an-3j30]
  - id: start-git-one-way
    never: start git by its bare name
    always: build its command line with `git_command`
    because: >-
      Windows ran a git.exe from the repository, and a user's settings changed
      our answers
    added: 2026-12-30
    defects:
      - 2026-12-25-windows-ran-a-git-exe-from-the-3h62
      - 2026-12-29-a-users-git-variables-and-settings-9afy
    enforce:
      - content: '(run\(|Popen\(|command = )\["git",'
        blocks:
          - >-
            return subprocess.run(["git", *map(native, args)], cwd=folder,
            env=env, input=stdin, capture_output=True)
        allows:
          - >-
            return subprocess.run(command, cwd=folder, env=env, input=stdin,
            capture_output=True)
  - id: test-other-spellings  # scarlog: ignore needs-enforcement: its bugs share no pattern, so a review checks it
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
