title: Mechanisms that differ in a vowel sign became one
date: 2026-12-29
found_by: a review of the code
where: src/scarlog/matching/words.py
mechanism: one-job-two-paths
blast_radius: "unmeasured: no count of use exists"
cause: one of five ways to cut text into words dropped combining marks
fix: one function cuts words, and keeps the marks
pinned_by: tests/matching/test_words.py::test_mechanisms_that_differ_in_a_vowel_sign_stay_two
