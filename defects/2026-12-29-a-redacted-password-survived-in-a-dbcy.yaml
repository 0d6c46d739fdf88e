title: A redacted password survived in a generated id
date: 2026-12-29
found_by: a trial with default settings
where: src/scarlog/authoring/rules.py
mechanism: derived-before-cleaning
blast_radius: "unmeasured: no count of use exists"
cause: ids and file names were made from the text before it was redacted
fix: redact first
pinned_by: tests/lint/test_credential_places.py::test_no_id_or_file_name_is_made_from_a_credential
