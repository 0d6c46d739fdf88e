"""Bringing generated files up to date. Every refusal comes before the first write."""

import difflib
from collections.abc import Container
from typing import NamedTuple

from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.marked_blocks import HASH
from scarlog.base.read_only import is_read_only
from scarlog.base.text import lines_of, plural
from scarlog.render.backups import Backup, back_up
from scarlog.render.compare import (
    FileState,
    inspect_output,
    is_stale,
    updated_bytes,
    with_formatting_kept,
)
from scarlog.render.frame import RENDERER
from scarlog.render.hand_edits import RenderHistory
from scarlog.render.output import Output
from scarlog.store.instructions.markdown import has_flattened_frontmatter
from scarlog.store.project import Project

_DIFF_LINES_SHOWN = 60


class Rendered(NamedTuple):
    """Paths are relative to the root."""

    written: list[str]
    removed: list[str]
    backups: list[Backup]
    read_only: tuple[str, ...] = ()  # skills and reviewers that are still stale

    @property
    def notes(self) -> list[str]:
        if not self.read_only:
            return []
        files = self.read_only[0]
        if others := len(self.read_only) - 1:
            files += f" and {plural(others, 'other file')}"
        return [f"{files} cannot be updated here: run `scarlog render` outside the sandbox"]


class Update:
    """The writes that would bring some outputs up to date.

    The constructor raises if any of them is refused. `force` allows overwriting a hand edit.
    """

    def __init__(self, project: Project, outputs: list[Output], force: bool = False) -> None:
        self._project = project
        self._history = RenderHistory(project)
        self._files: list[FileState] = []
        # Of the stale files; None to remove one.
        self._new_bytes: dict[FileState, bytes | None] = {}
        self._read_only: list[str] = []
        self._plan_writes(outputs)
        project.repo.refuse_read_only(current.real for current in self._new_bytes)
        self._doubtful_lines = {
            current: self._history.doubtful_lines(current) for current in self._new_bytes
        }
        self._edited = [current for current in self._new_bytes if self._is_hand_edit(current)]
        if not force:
            self._refuse_newer_output()
            self._refuse_hand_edits()

    def _plan_writes(self, outputs: list[Output]) -> None:
        paths = {output.path for output in outputs}
        for output in outputs:
            with naming_file(output.path):
                current = inspect_output(self._project, output)
                self._files.append(current)
                if not self._is_stale(current):
                    continue
                if output.may_wait and is_read_only(self._project.repo.on_disk(current.real)):
                    self._read_only.append(current.real)
                    continue
                is_untouched = self._history.is_untouched(current)
                planned = current if is_untouched else with_formatting_kept(current)
                self._new_bytes[current] = updated_bytes(planned)
            # A link such as CLAUDE.md may lead to another output that is not written yet.
            if current.real not in paths:
                self._project.repo.refuse_broken_link(output.path)

    def _is_stale(self, current: FileState) -> bool:
        if self._history.is_index(current) and self._history.is_untouched(current):
            return current.owned != current.output.text
        return is_stale(self._project, current)

    def _is_hand_edit(self, current: FileState) -> bool:
        """What another renderer wrote cannot be told from an edit. Its doubtful lines are kept."""
        if current.output.markers == HASH or current.renderer != RENDERER:
            return False
        if current.output.is_shared or has_flattened_frontmatter(current.owned or ""):
            return False
        only_losses_matter = current.output.text is None or self._history.is_index(current)
        if only_losses_matter and not self._doubtful_lines[current]:
            return False
        return self._history.is_hand_edit(current)

    def _refuse_newer_output(self) -> None:
        for current in self._new_bytes:
            if current.renderer > RENDERER and not self._is_local_index(current):
                raise ScarlogError(
                    f"a newer scarlog wrote {current.real}, so nothing was written",
                    "upgrade scarlog; to go back to this release, run `scarlog render --force`",
                )

    def _refuse_hand_edits(self) -> None:
        refused = [current for current in self._edited if not self._is_local_index(current)]
        if not refused:
            return
        diffs = ""
        for current in refused:
            diffs += _diff_of_edit(current, self._history.committed_text(current))
        raise ScarlogError(
            "generated text was edited by hand, so nothing was written:\n" + diffs.rstrip(),
            f"make the change in {self._project.layout.rules}/, "
            "then run `scarlog render --force`, which keeps a backup",
        )

    def _is_local_index(self, current: FileState) -> bool:
        """Neither `git status` nor `check` shows a change to it, so it never stops a render."""
        return self._history.is_index(current) and current.real not in self._project.snapshot

    def removes(self, real: str) -> bool:
        for current, data in self._new_bytes.items():
            if current.real == real and data is None:
                return True
        return False

    def apply(self, last: Container[str] = ()) -> Rendered:
        """The paths in `last` are written after the others."""
        repo = self._project.repo
        done = Rendered([], [], self._back_up(), tuple(self._read_only))
        self._history.remember(self._files, writes=bool(self._new_bytes))
        for current in sorted(self._new_bytes, key=lambda current: current.real in last):
            data = self._new_bytes[current]
            if data is None:
                repo.remove(current.real)
                done.removed.append(current.real)
            else:
                repo.write(current.real, data)
                done.written.append(current.real)
        return done

    def _back_up(self) -> list[Backup]:
        backups = []
        for current, lines in self._doubtful_lines.items():
            loses_edit = current in self._edited and not current.output.stays_plain
            if current.file and (lines or loses_edit):
                backups.append(back_up(self._project.repo, current.real, current.file, lines))
        return backups


def _diff_of_edit(current: FileState, committed: str | None) -> str:
    """Against the sources or the commit, whichever is nearer.

    Otherwise a change to the sources would look like part of the edit.
    """
    rows = _diff_against(current, "from the sources", current.output.text or "")
    if committed is not None:
        rows = min(rows, _diff_against(current, "committed", committed), key=len)
    shown = [row.removesuffix("\n") for row in rows[:_DIFF_LINES_SHOWN]]
    if len(rows) > _DIFF_LINES_SHOWN:
        shown.append("...")
    return "".join(f"{row}\n" for row in shown)


def _diff_against(current: FileState, label: str, text: str) -> list[str]:
    diff = difflib.unified_diff(
        lines_of(text),
        lines_of(current.owned or ""),
        fromfile=f"{current.real} ({label})",
        tofile=f"{current.real} (edited)",
        n=1,
    )
    return list(diff)
