"""Which lines the defect entries account for already."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from scarlog.base.errors import Unreadable
from scarlog.matching.field_text import file_of, line_range_in
from scarlog.model.defects import Defect
from scarlog.store.following.origins import blamed_among, origin_commits
from scarlog.store.following.places import followed
from scarlog.store.project import Project
from scarlog.vcs.origins import text_in_commit


class LoggedPlaces:
    """A `where` with a line covers that line, wherever later edits have moved it.

    One without a line covers its whole file.
    """

    def __init__(self, project: Project, defects: list[Defect]) -> None:
        self._project = project
        self._by_file: dict[str, list[tuple[Defect, str]]] = {}
        for defect in defects:
            for place in set(followed(project, defect).places):
                self._by_file.setdefault(file_of(place), []).append((defect, place))

    def covered_lines(self, path: str, lines: list[str]) -> set[int]:
        covered: set[int] = set()
        for defect, place in self._by_file.get(path, ()):
            numbers = line_range_in(place)
            if not numbers:
                return set(range(1, len(lines) + 1))
            old_lines = self._lines_when_logged(defect, path) or lines
            covered |= _new_numbers(numbers, old_lines, lines)
        return covered

    def _lines_when_logged(self, defect: Defect, path: str) -> list[str]:
        """The file as the fix left it, under the name that it had then."""
        project = self._project
        for commit in origin_commits(project, defect):
            for name in self._names_in(commit, defect, path):
                try:
                    return text_in_commit(project.repo, commit, name).split("\n")
                except Unreadable:
                    continue
        return []

    def _names_in(self, commit: str, defect: Defect, path: str) -> Iterator[str]:
        """Today's name comes first, since finding an older one reads the whole commit."""
        yield path
        moves = self._project.moves
        for old in blamed_among(self._project, defect, moves.step(commit).paths):
            if list(moves.heirs_of(old, lambda _: True)) == [path]:
                yield old


def _new_numbers(numbers: range, old_lines: list[str], new_lines: list[str]) -> set[int]:
    """Where these old lines are in the new text, counted from 1. A changed line is left out."""
    found = set()
    matcher = SequenceMatcher(None, old_lines, new_lines)
    for old_start, new_start, size in matcher.get_matching_blocks():
        for offset in range(1, size + 1):
            if old_start + offset in numbers:
                found.add(new_start + offset)
    return found
