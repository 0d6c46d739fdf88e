"""One step of the history, or the change that is not committed yet: where it took each file."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.layout import MIB
from scarlog.matching.heirs import Exchange, Heirs, nearest_names, telling_lines
from scarlog.vcs.objects import MissingObject
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import REGULAR, Snapshot, at_revision, differing_paths, object_id_of

RAW_DIFF = ("-r", "-z", "--raw", "--no-abbrev", "--no-renames")
_NO_FILE = "000000"
# Past these, a step is searched for files that moved unchanged, and for nothing else.
_MOST_FILES = 20_000
_MOST_CHARACTERS = 100 * MIB


class ChangedFile(NamedTuple):
    """Each side is a snapshot's entry, or empty where the file does not exist."""

    path: str
    before: str
    after: str


def changed_file(header: str, path: str) -> ChangedFile:
    """From one row of git's raw diff."""
    old_mode, new_mode, old_id, new_id, _ = header.removeprefix(":").split()
    before = "" if old_mode == _NO_FILE else f"{old_mode} {old_id}"
    after = "" if new_mode == _NO_FILE else f"{new_mode} {new_id}"
    return ChangedFile(path, before, after)


class Step:
    """The two snapshots hold the changed files, and need hold no others."""

    def __init__(self, before: Snapshot, after: Snapshot) -> None:
        self.before = before
        self.after = after
        self.paths = sorted(differing_paths(before, after))

    @cached_property
    def removed(self) -> set[str]:
        return {path for path in self.paths if path not in self.after}

    def heirs_of(self, path: str) -> Heirs:
        same_content = self._arrivals.get(object_id_of(self.before.entries[path]), [])
        if same_content and not self._is_empty(path):
            heirs = nearest_names(path, same_content)
            # Of two equal files, one may be removed while the other moves.
            twins = self._departures[object_id_of(self.before.entries[path])]
            heirs = [heir for heir in heirs if path in nearest_names(heir, twins)]
            return dict.fromkeys(heirs, 1 / max(len(heirs), 1))
        return self._exchange.heirs_of(path)

    def lines_given_by(self, path: str) -> dict[str, frozenset[str]]:
        return self._exchange.lines_given_by(path)

    def _is_empty(self, path: str) -> bool:
        try:
            return not self.before.read(path, MIB).strip()
        except Unreadable:
            return False

    @cached_property
    def _arrivals(self) -> dict[str, list[str]]:
        return self._by_content(self.after)

    @cached_property
    def _departures(self) -> dict[str, list[str]]:
        return self._by_content(self.before)

    def _by_content(self, side: Snapshot) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self.paths:
            if path not in side:
                continue
            try:
                content = object_id_of(side.entries[path]) or side.content_id(path)
            except Unreadable:
                continue
            paths.setdefault(content, []).append(path)
        return paths

    @cached_property
    def _exchange(self) -> Exchange:
        if len(self.paths) > _MOST_FILES:
            return Exchange({}, {})
        try:
            return Exchange(dict(self._lines_in(self.before)), dict(self._lines_in(self.after)))
        except Unreadable:  # a partial clone, or too much text
            return Exchange({}, {})

    def _lines_in(self, side: Snapshot) -> Iterator[tuple[str, set[str]]]:
        characters = 0
        for path in self.paths:
            entry = side.entries.get(path)
            if entry is None or (entry and not entry.startswith(REGULAR)):
                continue
            try:
                text = side.searchable_text(path, MIB)
            except MissingObject:
                raise
            except Unreadable:
                continue
            characters += len(text)
            if characters > _MOST_CHARACTERS:
                raise Unreadable("the change is too large to compare", "")
            if "\0" not in text:
                yield path, telling_lines(text)


def step_of_commit(repo: Repo, commit: str) -> Step:
    output = repo.try_git("diff-tree", *RAW_DIFF, "--no-commit-id", commit) or ""
    rows = output.split("\0")[:-1]
    files = list(map(changed_file, rows[::2], rows[1::2]))
    before = {file.path: file.before for file in files if file.before}
    after = {file.path: file.after for file in files if file.after}
    return Step(Snapshot(repo, before), Snapshot(repo, after))


def step_since(commit: str, snapshot: Snapshot) -> Step:
    return Step(at_revision(snapshot.repo.offline, commit), snapshot)
