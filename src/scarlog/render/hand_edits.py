"""Telling a hand edit of generated output from output that is merely stale.

Output carries no checksum, which would conflict on every merge. A hand edit is text that neither git nor a
local render accounts for. An edit that was committed looks like stale output, so its lines are kept and shown.
"""

import json
import re
from functools import cached_property

from scarlog.base.digests import digest
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.files import read_if_present, write_private
from scarlog.render.backups import lines_not_in
from scarlog.render.compare import Current, inspect
from scarlog.render.index import index_output
from scarlog.render.outputs import git_outputs, instruction_outputs
from scarlog.store.project import Project
from scarlog.vcs.history import merge_sides
from scarlog.vcs.snapshot import Snapshot, at_revision
from scarlog.vcs.work_tree import WorkTree

_REMEMBERED = 20  # renders of each file: `git stash pop` and `git reset` bring older ones back
_CONFLICT_MARKER = re.compile(r"([<=>|])\1{6}(?: |$)")


class History:
    """What git and earlier renders put in the generated files of this work tree."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._repo = project.repo
        self._path = self._repo.private("rendered.json")
        try:
            stored = json.loads(read_if_present(self._path) or b"{}")
            self._renders: dict[str, list[str]] = {
                path: list(map(str, stored[path])) for path in stored
            }
        except (ValueError, TypeError, LookupError):
            self._renders = {}

    def remember(self, files: list[Current]) -> None:
        for current in files:
            if current.output.text is not None:
                new = digest(current.output.text)
                older = [known for known in self._renders.get(current.real, []) if known != new]
                self._renders[current.real] = [*older, new][-_REMEMBERED:]
        write_private(self._path, json.dumps(self._renders).encode())

    def knows(self, current: Current) -> bool:
        """Whether this work tree has ever rendered the file."""
        return current.real in self._renders

    def is_hand_edit(self, current: Current) -> bool:
        if self._was_rendered(current):
            return False
        committed = self.committed(current)
        return current.owned != committed and not self._is_merge_result(current, committed)

    def doubtful_lines(self, current: Current) -> list[str]:
        """The lines that a write would take away, and that no render is known to have written."""
        output = current.output
        if self._was_rendered(current):
            return []
        lost = lines_not_in(current.owned or "", output.text or "", output.former)
        if lost:
            lost = lines_not_in("\n".join(lost), *self._from_earlier_sources.get(current.real, ()))
        return [line for line in lost if not _CONFLICT_MARKER.match(line)]

    def _was_rendered(self, current: Current) -> bool:
        return (
            current.owned is None
            or current.is_copy
            or digest(current.owned) in self._renders.get(current.real, ())
        )

    @cached_property
    def _from_earlier_sources(self) -> dict[str, list[str]]:
        """By real path: what the sources give in HEAD, and on each side of a merge under way."""
        texts: dict[str, list[str]] = {}
        for snapshot in (self._head, *self._sides):
            earlier = Project(snapshot)
            try:
                for output in (
                    *instruction_outputs(earlier),
                    *git_outputs(earlier),
                    index_output(earlier),
                ):
                    texts.setdefault(self._project.snapshot.resolve(output.path), []).append(
                        output.text or ""
                    )
            except ScarlogError:  # sources that cannot be rendered account for nothing
                continue
        return texts

    def committed(self, current: Current) -> str | None:
        return self._owned_in(self._head, current)

    def _is_merge_result(self, current: Current, committed: str | None) -> bool:
        """During a merge: every line comes from one of its sides, or is a conflict marker."""
        sides = [self._owned_in(side, current) for side in self._sides]
        snapshot = self._project.snapshot
        if isinstance(snapshot, WorkTree) and current.real in snapshot.unmerged:
            sides += [
                self._repo.ask("cat-file", "blob", f":{stage}:{current.real}")
                for stage in (1, 2, 3)
            ]
        known = {
            line
            for text in (committed, *sides)
            for line in (text or "").replace("\r\n", "\n").split("\n")
        }
        lines = (current.owned or "").split("\n")
        return bool(sides) and all(line in known or _CONFLICT_MARKER.match(line) for line in lines)

    @cached_property
    def _head(self) -> Snapshot:
        return at_revision(self._repo, self._repo.commit_id("HEAD"))

    @cached_property
    def _sides(self) -> list[Snapshot]:
        return [
            at_revision(self._repo, self._repo.commit_id(side)) for side in merge_sides(self._repo)
        ]

    def _owned_in(self, snapshot: Snapshot, current: Current) -> str | None:
        try:
            return inspect(self._project, current.output, snapshot).owned
        except Unreadable:
            return None
