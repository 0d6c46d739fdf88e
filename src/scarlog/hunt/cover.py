"""Whether an entry covers a place already."""

import re
from difflib import SequenceMatcher

from scarlog.base.errors import Unreadable
from scarlog.matching.field_text import file_of
from scarlog.model.defects import Defect
from scarlog.vcs.origins import arrival, text_in_commit
from scarlog.vcs.repo import Repo

_LINES = re.compile(r"(?::\s*|#L)(\d{1,9})(?:\s*-\s*L?(\d{1,9}))?")


class Cover:
    """A `where` with a line covers that line, wherever later edits have moved it. One without covers its file."""

    def __init__(self, repo: Repo, defects: list[Defect]) -> None:
        self._repo = repo
        self._places: dict[str, list[tuple[Defect, str]]] = {}
        for defect in defects:
            for place in set(defect.places):
                self._places.setdefault(file_of(place), []).append((defect, place))

    def lines(self, path: str, lines: list[str]) -> set[int]:
        covered: set[int] = set()
        for defect, place in self._places.get(path, ()):
            found = _LINES.search(place)
            if not found:
                return set(range(1, len(lines) + 1))
            named = range(int(found[1]), int(found[2] or found[1]) + 1)
            blocks = SequenceMatcher(
                None, self._then(defect, path) or lines, lines
            ).get_matching_blocks()
            covered |= {
                new + n + 1
                for old, new, size in blocks
                for n in range(size)
                if old + n + 1 in named
            }
        return covered

    def _then(self, defect: Defect, path: str) -> list[str]:
        """The file as it was when the entry was committed."""
        found = arrival(self._repo, defect.path)
        try:
            return text_in_commit(self._repo, found[0], path).split("\n") if found else []
        except Unreadable:
            return []
