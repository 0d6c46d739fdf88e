title: Newer forms of credentials were not redacted
date: 2026-12-25
found_by: a comparison with providers' documentation and public secret scanners
where: src/scarlog/credentials/kinds.py
mechanism: outside-fact-unchecked
blast_radius: 21 of 52 kinds missed a form that their provider issues, and AWS Bedrock keys had no kind
cause: the formats were written from memory, and the test samples from the same memory
fix: the patterns take the missing prefixes, alphabets and lengths, such as Google's AQ. keys and Square's EAAA tokens
pinned_by: tests/credentials/test_scan.py::test_variant_is_redacted_whole
