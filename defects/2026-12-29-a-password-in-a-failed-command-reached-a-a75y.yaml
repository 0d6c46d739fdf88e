title: A password in a failed command reached a committed entry
date: 2026-12-29
found_by: a trial with default settings
where: src/scarlog/credentials/scan.py
mechanism: known-formats-only
blast_radius: "unmeasured: no count of use exists"
cause: only credentials with a known format were redacted
fix: redact by place too, where the text comes in
pinned_by: tests/lint/test_credential_places.py::test_a_password_in_a_failed_command_reaches_no_entry
