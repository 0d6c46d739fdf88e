- id: scarlog
  name: scarlog
  description: Check the staged defect entries, rules and instruction files.
  entry: scarlog check --staged
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
- id: scarlog-commit-msg
  name: scarlog (commit message)
  description: Refuse a fix that brings no defect entry.
  entry: scarlog check --commit-msg
  language: python
  always_run: true
  stages: [commit-msg]
  minimum_pre_commit_version: "3.2.0"
