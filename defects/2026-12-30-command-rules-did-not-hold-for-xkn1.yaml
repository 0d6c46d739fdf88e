---
title: command rules did not hold for PowerShell and Monitor
date: 2026-12-30
found_by: a trial with everyday commands
where: src/scarlog/agents/claude/event.py
mechanism: posix-assumed
blast_radius: 30 of 30 forbidden PowerShell commands in the test's table passed
cause: only the tool named Bash was read as a command, and only as POSIX shell
fix: >-
  read the command of every tool that runs one, and PowerShell by its own
  grammar
pinned_by: tests/hooks/test_command_rules.py::test_powershell_is_seen_through
