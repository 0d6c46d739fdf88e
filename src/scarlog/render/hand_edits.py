"""Telling a hand edit of generated output from output that is merely stale.

Output carries no checksum, which would conflict on every merge. A hand edit is text that neither
git nor a local render accounts for. An edit that was committed looks like stale output, so its
lines are kept and shown. What a formatter does is no edit: texts are compared by their wording.
"""

import json
import re
from functools import cached_property
from itertools import chain

from scarlog.base.digests import digest
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.files import read_if_present, write_private
from scarlog.base.marked_blocks import HASH
from scarlog.base.read_only import is_denial
from scarlog.render.backups import lines_not_in, passages_not_in
from scarlog.render.compare import FileState, inspect_output, wording_in
from scarlog.render.frame import without_frame
from scarlog.render.index import index_output
from scarlog.render.outputs import git_outputs, instruction_outputs
from scarlog.store.instructions.frontmatter import read_frontmatter
from scarlog.store.instructions.wording import outline
from scarlog.store.project import Project
from scarlog.vcs.history import merge_sides
from scarlog.vcs.snapshot import Snapshot, at_revision
from scarlog.vcs.spare_state import remove_spare, spare_place, write_spare
from scarlog.vcs.work_tree import WorkTree

_FILE = "rendered.json"
# Three for each of a file's last 20 renders: `git stash pop` and `git reset` bring older ones back.
_DIGESTS_KEPT = 60
_CONFLICT_MARKER = re.compile(r"([<=>|])\1{6}(?: |$)")
_MERGE_STAGES = (1, 2, 3)  # in git's index: the base, ours and theirs


class RenderHistory:
    """What git and earlier renders put in the generated files of this work tree."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._repo = project.repo
        self._digests = _load_digests(self._repo.private(_FILE))
        if spare := spare_place(self._repo, _FILE):
            for real, digests in _load_digests(spare).items():
                self._add(real, digests)

    def _add(self, real: str, digests: list[str]) -> None:
        older = [known for known in self._digests.get(real, []) if known not in digests]
        self._digests[real] = [*older, *digests][-_DIGESTS_KEPT:]

    def remember(self, files: list[FileState], writes: bool = True) -> None:
        """`writes` says whether any of the files is about to change."""
        for current in files:
            text = current.output.text
            if text is None:
                continue
            new = [digest(text)]
            if current.output.markers != HASH and not self.is_index(current):
                new += [wording_in(self._project, current, text), self._outline_of(text)]
            self._add(current.real, new)
        data = json.dumps(self._digests).encode()
        try:
            write_private(self._repo.private(_FILE), data)
        except OSError as error:
            if not is_denial(error):
                raise
            # Without the digests, the next render would take this one for a hand edit.
            if writes:
                write_spare(self._repo, (_FILE,), data)
        else:
            remove_spare(self._repo, _FILE)

    def is_index(self, current: FileState) -> bool:
        """The index grows with the log, so it is parsed only once something else has changed it."""
        return current.output.path == self._project.layout.index_file

    def is_untouched(self, current: FileState) -> bool:
        """Whether our part of the file is, byte for byte, what a recent render wrote."""
        return digest(current.owned or "") in self._digests.get(current.real, [])

    def is_hand_edit(self, current: FileState) -> bool:
        if self._holds_rendered_text(current):
            return False
        committed = self.committed_text(current)
        if committed is not None and self._says_the_same(current, committed):
            return False
        return not (self._changed_with_source(current) or self._is_merge_result(current, committed))

    def _changed_with_source(self, current: FileState) -> bool:
        """Prettier rewrites the code samples in an area's prose, and in its copy alike."""
        known = self._digests.get(current.real, [])
        return self._outline_of(current.owned or "") in known and not self.doubtful_lines(current)

    def _outline_of(self, text: str) -> str:
        return self._project.cache.get("outline", digest(text), lambda: outline(text))

    def _says_the_same(self, current: FileState, text: str) -> bool:
        if current.owned == text:
            return True
        owned = wording_in(self._project, current, current.owned or "")
        return owned == wording_in(self._project, current, text)

    def doubtful_lines(self, current: FileState) -> list[str]:
        """The lines that a write would take away, and that no render is known to have written."""
        if self._holds_rendered_text(current):
            return []
        output = current.output
        owned = current.owned or ""
        known = [output.text or "", output.former]
        if output.is_shared:  # the other tool words the frontmatter in its own way
            owned = owned[read_frontmatter(owned).length :]
        not_in = lines_not_in
        if output.markers != HASH:
            owned = without_frame(owned)
            not_in = passages_not_in
        lost = not_in(owned, *known)
        if lost:
            lost = not_in(owned, *known, *self._from_earlier_sources.get(current.real, []))
        if lost and output.text is None:  # the text may only have moved to another file
            lost = not_in(owned, *known, *chain(*self._from_earlier_sources.values()))
        return [line for line in lost if not _CONFLICT_MARKER.match(line)]

    def committed_text(self, current: FileState) -> str | None:
        """Our part of the file in HEAD."""
        return self._owned_in(self._head, current)

    def _holds_rendered_text(self, current: FileState) -> bool:
        if current.owned is None or current.is_copy:
            return True
        if self.is_untouched(current):
            return True
        if current.output.markers == HASH:
            return False
        wording = wording_in(self._project, current, current.owned)
        return wording in self._digests.get(current.real, [])

    @cached_property
    def _from_earlier_sources(self) -> dict[str, list[str]]:
        """By real path: what the sources give in HEAD, and on each side of a merge under way."""
        texts: dict[str, list[str]] = {}
        for snapshot in (self._head, *self._merge_sides):
            earlier = Project(snapshot)
            try:
                outputs = instruction_outputs(earlier) + git_outputs(earlier)
                outputs.append(index_output(earlier))
                for output in outputs:
                    real = self._project.snapshot.resolve(output.path)
                    texts.setdefault(real, []).append(output.text or "")
            except ScarlogError:  # sources that cannot be rendered account for nothing
                continue
        return texts

    def _is_merge_result(self, current: FileState, committed: str | None) -> bool:
        """During a merge: every line comes from one of its sides, or is a conflict marker."""
        sides = [self._owned_in(side, current) for side in self._merge_sides]
        snapshot = self._project.snapshot
        if isinstance(snapshot, WorkTree) and current.real in snapshot.unmerged:
            for stage in _MERGE_STAGES:
                sides.append(self._repo.try_git("cat-file", "blob", f":{stage}:{current.real}"))
        if not sides:
            return False
        known = set()
        for text in (committed, *sides):
            known.update((text or "").replace("\r\n", "\n").split("\n"))
        lines = (current.owned or "").split("\n")
        return all(line in known or _CONFLICT_MARKER.match(line) for line in lines)

    @cached_property
    def _head(self) -> Snapshot:
        return self._snapshot_at("HEAD")

    @cached_property
    def _merge_sides(self) -> list[Snapshot]:
        return [self._snapshot_at(side) for side in merge_sides(self._repo)]

    def _snapshot_at(self, revision: str) -> Snapshot:
        return at_revision(self._repo, self._repo.commit_id(revision))

    def _owned_in(self, snapshot: Snapshot, current: FileState) -> str | None:
        try:
            return inspect_output(self._project, current.output, snapshot).owned
        except Unreadable:
            return None


def _load_digests(file: str) -> dict[str, list[str]]:
    """By real path: the digests of its latest renders. A damaged file counts as empty."""
    try:
        stored = json.loads(read_if_present(file) or b"{}")
        return {path: list(map(str, stored[path])) for path in stored}
    except (ValueError, TypeError, LookupError):
        return {}
