- id: scarlog
  name: scarlog
  description: Check the staged defect entries, rules and instruction files.
  entry: src/scarlog/setup/files/framework-hook check --staged
  language: script
  always_run: true
  pass_filenames: false
  verbose: true
  # Versions before 3.2 refuse the whole file if it has this stage's newer name.
  stages: [commit]
- id: scarlog-commit-msg
  name: scarlog (commit message)
  description: Refuse a fix that brings no defect entry.
  entry: src/scarlog/setup/files/framework-hook check --commit-msg
  language: script
  always_run: true
  verbose: true
  stages: [commit-msg]
