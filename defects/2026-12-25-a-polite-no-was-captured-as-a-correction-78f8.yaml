title: A polite no was captured as a correction
date: 2026-12-25
found_by: a model's trial that followed the manual
where: src/scarlog/hooks/capture/corrections.py
mechanism: one-spelling-handled
blast_radius: 7 of 10 prompts written to probe it were judged wrongly
cause: each phrase was listed in some of its spellings only
fix: contractions and the punctuation after no are evened out before the comparison
pinned_by: tests/hooks/test_capture.py::test_a_phrase_counts_the_same_however_it_is_spelt
