"""The places in today's code that a guard's pattern finds."""

from typing import NamedTuple

from scarlog.credentials.files import is_secret_file
from scarlog.matching.guards import COMMAND, EDIT, Guard, judge_change
from scarlog.matching.line_changes import compare_lines
from scarlog.store.project import Project
from scarlog.vcs.patch import readable_lines


class Sibling(NamedTuple):
    path: str
    line: int
    text: str


class TodaysCode:
    """Each file is read once, however many guards are tried."""

    def __init__(self, project: Project) -> None:
        self._snapshot = project.snapshot
        self._texts: dict[str, str] = {}
        self._covered: dict[object, list[str]] = {}

    def matches(self, guard: Guard, needed: str = "") -> list[Sibling]:
        """`needed` is text that every match holds. A waived line is no match."""
        if guard.kind == COMMAND:
            return []
        if guard.kind == EDIT:
            return [Sibling(path, 1, "") for path in self._snapshot.paths if guard.covers(path)]
        found = []
        for path in self._covered_by(guard):
            text = self._text(path)
            if text and needed in text:
                lines = text.split("\n")
                for number in judge_change(guard, path, compare_lines([], lines)).broken:
                    shown = "" if is_secret_file(path) else lines[number - 1].strip()
                    found.append(Sibling(path, number, shown))
        return found

    def _covered_by(self, guard: Guard) -> list[str]:
        scope = (guard.globs, guard.excepted)
        if scope not in self._covered:
            self._covered[scope] = list(filter(guard.covers, self._snapshot.paths))
        return self._covered[scope]

    def _text(self, path: str) -> str:
        if path not in self._texts:
            snapshot = self._snapshot
            is_file = path not in snapshot.submodules and snapshot.link_target(path) is None
            self._texts[path] = "\n".join(readable_lines(snapshot, path)) if is_file else ""
        return self._texts[path]
