# What the Claude Code hooks do. Every key is optional; these are the defaults.
---
version: 1
# deadline: 5  # seconds for one hook
# enforce: {enabled: true}
# secrets:
#   enabled: true
#   allow: []  # globs of files, or names of variables, that hold no secret
# gate_guard: {enabled: true}  # refuses `git commit --no-verify` and the like
# loop:
#   enabled: true
#   limit: 5
#   minutes: 30
#   ignore: []  # regexes for your own commands that poll
# context:
#   enabled: true
#   max_chars: 6000
#   repeat_minutes: 30
#   disuse_days: 30
#   defects: 3
# capture: {enabled: true}
# recall: {enabled: true, digest: true, history: true}
# stop: {enabled: true, unpushed: true, uncommitted: true, missing_defect: true}
# routing: {enabled: false, model: sonnet, effort_hint: true}

# Words in a prompt that bring up a text or a file:
# triggers:
#   - tags: [good morning]
#     file: docs/morning-checklist.md
