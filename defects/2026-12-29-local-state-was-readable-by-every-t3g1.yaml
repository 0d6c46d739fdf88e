title: Local state was readable by every account
date: 2026-12-29
found_by: a trial with default settings
where: src/scarlog/base/private_files.py
mechanism: private-text-shared
blast_radius: "unmeasured: no count of use exists"
cause: its files took the default mode
fix: create them for the owner alone, and close older ones
pinned_by: tests/local/test_privacy.py::test_local_state_is_readable_by_its_owner_alone
