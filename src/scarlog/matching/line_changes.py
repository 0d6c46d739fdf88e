"""What a change does to the lines of one file."""

from collections import Counter
from collections.abc import Callable


class LineChange:
    """`added` is by line number, counted from 1.

    `all_lines` gives the file after the change, and `old_lines` gives it before.
    """

    def __init__(
        self,
        added: dict[int, str],
        removed: list[str],
        all_lines: Callable[[], list[str]],
        old_lines: Callable[[], list[str]],
    ) -> None:
        self.added = added
        self.removed = removed
        self.all_lines = all_lines
        self.old_lines = old_lines


NO_CHANGE = LineChange({}, [], list, list)


def compare_lines(before: list[str], after: list[str]) -> LineChange:
    """A line is added if the file has more of its kind than it had."""
    # Of several equal lines, those in the untouched start and end of the file are the old ones.
    start = _common_length(before, after)
    end = _common_length(before[start:][::-1], after[start:][::-1])
    unmatched = Counter(before[start : len(before) - end])
    added = {}
    for number, line in enumerate(after[start : len(after) - end], start + 1):
        if unmatched.get(line):
            unmatched[line] -= 1
        else:
            added[number] = line
    return LineChange(added, list(unmatched.elements()), lambda: after, lambda: before)


def _common_length(one: list[str], other: list[str]) -> int:
    for position, (ours, theirs) in enumerate(zip(one, other, strict=False)):
        if ours != theirs:
            return position
    return min(len(one), len(other))
