---
title: The launcher did not run under autocrlf
date: 2026-12-30
found_by: a trial on the real client
where: src/scarlog/setup/agent_hooks.py
mechanism: posix-assumed
blast_radius: "unmeasured: no count of use exists"
cause: git gave the script CRLF line ends, which sh cannot run
fix: an attribute beside it keeps LF
pinned_by: tests/setup/test_other_agents.py::test_the_launcher_survives_autocrlf
fixed_in: "34efb61a4a083093fc499591a79aa2110502f45e"
