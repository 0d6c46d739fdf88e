"""Changing one field of a lesson keeps its comments, and nothing else of the old value."""

import pytest

from scarlog.base.encoding import decode
from scarlog.store.records.lesson_edit import changed_text
from scarlog.store.records.lessons import read_lesson

LESSON = "kind: workaround\nlimitation: no file events\napproach: poll\nuntil: virtiofs\n"


@pytest.mark.parametrize(
    ("field", "kept"),
    [
        ('reason: "see #12 for it"\n', ""),
        ('reason: "see #12 for it"  # ask first\n', "# ask first\n"),
        ("reason: old  # new\n", "# new\n"),
        ("reason: |  # why\n  see #12\n  # a heading\n", "# why\n"),
    ],
)
def test_a_hash_inside_the_old_value_is_no_comment(field, kept):
    file = decode((LESSON + field).encode(), "a.yaml")
    old = read_lesson("a.yaml", file.plain, [])
    assert changed_text(file, old, old._replace(reason="new")) == f"{LESSON}{kept}reason: new\n"
