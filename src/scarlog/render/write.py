"""Bringing generated files up to date. Every refusal comes before the first write."""

import difflib
from collections.abc import Container
from typing import NamedTuple

from scarlog.base.errors import ScarlogError, blaming
from scarlog.base.marked_blocks import HASH
from scarlog.base.text import lines_of
from scarlog.render.backups import Backup, back_up
from scarlog.render.compare import Current, inspect, updated
from scarlog.render.hand_edits import History
from scarlog.render.output import Output
from scarlog.store.project import Project


class Rendered(NamedTuple):
    """Paths are relative to the root."""

    written: list[str]
    removed: list[str]
    backups: list[Backup]


class Update:
    """The writes that would bring some outputs up to date. Making one raises if any of them is refused."""

    def __init__(self, project: Project, outputs: list[Output], force: bool = False) -> None:
        self._project = project
        self._history = History(project)
        self._files: list[Current] = []
        self._contents: dict[Current, bytes | None] = {}
        paths = {output.path for output in outputs}
        for output in outputs:
            with blaming(output.path):
                self._files.append(current := inspect(project, output))
                if current.stale:
                    self._contents[current] = updated(current)
            # A link such as CLAUDE.md may lead to another output that is not written yet.
            if current.stale and current.real not in paths:
                project.repo.refuse_broken_link(output.path)
        self._edited = [
            c for c in self._contents if c.output.markers != HASH and self._history.is_hand_edit(c)
        ]
        self._doubtful = {
            current: self._history.doubtful_lines(current) for current in self._contents
        }
        refused = [
            current for current in self._edited if not force and not self._is_unknown_index(current)
        ]
        if refused:
            diffs = "".join(_diff(current, self._history.committed(current)) for current in refused)
            raise ScarlogError(
                "generated text was edited by hand, so nothing was written:\n" + diffs.rstrip(),
                f"make the change in {project.layout.rules}/, then run `scarlog render --force`, which keeps a backup",
            )

    def _is_unknown_index(self, current: Current) -> bool:
        """A local index that was copied here has no history to be judged by."""
        project = self._project
        return (
            current.output.path == project.layout.index_file
            and current.real not in project.snapshot
            and not self._history.knows(current)
        )

    def apply(self, last: Container[str] = ()) -> Rendered:
        repo = self._project.repo
        done = Rendered([], [], self._back_up())
        self._history.remember(self._files)
        for current, data in sorted(self._contents.items(), key=lambda item: item[0].real in last):
            if data is None:
                repo.remove(current.real)
                done.removed.append(current.real)
            else:
                repo.write(current.real, data)
                done.written.append(current.real)
        return done

    def _back_up(self) -> list[Backup]:
        backups = []
        for current, lines in self._doubtful.items():
            loses_edit = current in self._edited and not current.output.stays_plain
            if current.file and (lines or loses_edit):
                backups.append(back_up(self._project.repo, current.real, current.file, lines))
        return backups

    def removes(self, real: str) -> bool:
        return any(
            current.real == real and data is None for current, data in self._contents.items()
        )


def _diff(current: Current, committed: str | None) -> str:
    """Against the nearer of two earlier texts, so that a change to the sources does not pass for part of the edit."""

    def against(name: str, text: str) -> list[str]:
        sides = lines_of(text), lines_of(current.owned or "")
        return list(
            difflib.unified_diff(
                *sides, f"{current.real} ({name})", f"{current.real} (edited)", n=1
            )
        )

    rows = against("from the sources", current.output.text or "")
    if committed is not None:
        rows = min(rows, against("committed", committed), key=len)
    return "".join(row if row.endswith("\n") else row + "\n" for row in rows[:60]) + "...\n" * (
        len(rows) > 60
    )
