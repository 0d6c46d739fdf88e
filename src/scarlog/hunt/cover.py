"""Which lines the defect entries account for already."""

import re
from difflib import SequenceMatcher

from scarlog.base.errors import Unreadable
from scarlog.matching.field_text import file_of
from scarlog.model.defects import Defect
from scarlog.vcs.origins import commit_that_added, text_in_commit
from scarlog.vcs.repo import Repo

# As in `:12`, `:12-20` and `#L12-L20`.
_LINE_RANGE = re.compile(r"(?::\s*|#L)(?P<first>\d{1,9})(?:\s*-\s*L?(?P<last>\d{1,9}))?")


class LoggedPlaces:
    """A `where` with a line covers that line, wherever later edits have moved it.

    One without a line covers its whole file.
    """

    def __init__(self, repo: Repo, defects: list[Defect]) -> None:
        self._repo = repo
        self._by_file: dict[str, list[tuple[Defect, str]]] = {}
        for defect in defects:
            for place in set(defect.places):
                self._by_file.setdefault(file_of(place), []).append((defect, place))

    def covered_lines(self, path: str, lines: list[str]) -> set[int]:
        covered: set[int] = set()
        for defect, place in self._by_file.get(path, ()):
            match = _LINE_RANGE.search(place)
            if not match:
                return set(range(1, len(lines) + 1))
            first = int(match["first"])
            last = int(match["last"] or first)
            old_lines = self._lines_when_logged(defect, path) or lines
            covered |= _new_numbers(range(first, last + 1), old_lines, lines)
        return covered

    def _lines_when_logged(self, defect: Defect, path: str) -> list[str]:
        """The file as it was when the entry was committed."""
        added = commit_that_added(self._repo, defect.path)
        if not added:
            return []
        commit, _ = added
        try:
            return text_in_commit(self._repo, commit, path).split("\n")
        except Unreadable:
            return []


def _new_numbers(numbers: range, old_lines: list[str], new_lines: list[str]) -> set[int]:
    """Where these old lines are in the new text, counted from 1. A changed line is left out."""
    found = set()
    matcher = SequenceMatcher(None, old_lines, new_lines)
    for old_start, new_start, size in matcher.get_matching_blocks():
        for offset in range(1, size + 1):
            if old_start + offset in numbers:
                found.add(new_start + offset)
    return found
