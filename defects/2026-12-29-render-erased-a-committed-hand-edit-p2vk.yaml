title: render erased a committed hand edit
date: 2026-12-29
found_by: a trial with default settings
where: src/scarlog/render/hand_edits.py
mechanism: guess-taken-for-fact
blast_radius: "unmeasured: no count of use exists"
cause: committed text was taken for stale output
fix: keep a backup, and show the lines that no source accounts for
pinned_by: tests/render/test_nothing_lost.py::test_a_committed_hand_edit_is_kept_and_shown
