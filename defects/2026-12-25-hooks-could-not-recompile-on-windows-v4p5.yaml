title: Hooks could not recompile on Windows
date: 2026-12-25
found_by: the tests under Wine
where: src/scarlog/local/bundle.py
mechanism: posix-assumed
blast_radius: 3 of about 530 tests under Wine
cause: the stale bundle stayed open until garbage collection, and Windows cannot replace an open file
fix: a bundle that is not used is closed at once
pinned_by: "none: it fails on Windows alone, where test_triggers_follow_their_files shows it"
