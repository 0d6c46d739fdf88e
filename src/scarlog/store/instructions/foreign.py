"""Which files are not the team's own: those of a vendored dependency, and test fixtures."""

import posixpath
import re
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.layout import folders_above
from scarlog.matching.globs import Pattern
from scarlog.store.instructions.names import base_of
from scarlog.vcs.snapshot import Snapshot

# It is searched for in `/FOLDER/`. A dependency has a folder of its own, so `vendor/CLAUDE.md` and
# `apps/vendor/CLAUDE.md` are the team's.
_FOREIGN_FOLDER = r"""(?ix)
      / (?: _?vendor | vendored | (?:third|3rd)[-_]?party ) / .
    | / (?: node_modules | bower_components | site-packages | \.?venv | \.yarn | Carthage ) / .
    | / (?-i: Pods ) / .
    | ^/ (?: deps | extern | externals? ) / .   # lower down, these often hold the team's code
    | / (?: (?:tests?[-_]?)?fixtures? | __(?:test)?fixtures__ | __snapshots__ | test[-_]?data ) /
"""
_ATTRIBUTE = "linguist-vendored"
# Git's spellings for set, unset and unspecified.
_ATTRIBUTE_STATES = {
    _ATTRIBUTE: True,
    f"{_ATTRIBUTE}=true": True,
    f"-{_ATTRIBUTE}": False,
    f"{_ATTRIBUTE}=false": False,
    f"!{_ATTRIBUTE}": None,
}
_ATTRIBUTES_LINE = r'(?m)^[ \t]*(?:"([^"\n]+)"|([^\s#]\S*))[ \t]+(.*)'  # a pattern may be quoted


class _Mark(NamedTuple):
    """One line of a `.gitattributes` file."""

    pattern: Pattern
    is_vendored: bool | None

    def covers(self, path: str) -> bool:
        """Whether it names the file, or a folder above it."""
        names = path.lower().split("/")
        for depth in range(1, len(names) + 1):
            if self.pattern.matches(names[:depth], is_folder=depth < len(names)):
                return True
        return False


class ForeignFiles:
    """`linguist-vendored` decides where it is set or unset, and elsewhere the folders' names do.

    The attribute is read from the snapshot. `git check-attr` would add one clone's own files, and
    cannot read a commit before git 2.40.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._marks: dict[str, list[_Mark]] = {}

    def __contains__(self, path: str) -> bool:
        base = base_of(path)
        if not base:
            return False
        is_vendored = None
        for folder in ("", *sorted(folders_above(path))):
            for mark in self._marks_in(folder):
                if mark.covers(path.removeprefix(f"{folder}/")):
                    is_vendored = mark.is_vendored
        if is_vendored is None:
            return re.search(_FOREIGN_FOLDER, f"/{base}/") is not None
        return is_vendored

    def _marks_in(self, folder: str) -> list[_Mark]:
        if folder not in self._marks:
            marks = _read_marks(self._snapshot, posixpath.join(folder, ".gitattributes"))
            if not folder:  # a line such as `*.md` is there to tune GitHub's language statistics
                marks = [mark for mark in marks if not mark.covers("CLAUDE.md")]
            self._marks[folder] = marks
        return self._marks[folder]


def _read_marks(snapshot: Snapshot, path: str) -> list[_Mark]:
    if path not in snapshot:
        return []
    try:
        text = snapshot.searchable_text(path)
    except Unreadable:
        return []
    marks = []
    for quoted, bare, attributes in re.findall(_ATTRIBUTES_LINE, text):
        for attribute in attributes.split():
            if attribute in _ATTRIBUTE_STATES:
                marks.append(_Mark(_pattern(quoted or bare), _ATTRIBUTE_STATES[attribute]))
    return marks


def _pattern(text: str) -> Pattern:
    """To git `lib/**` starts at the file's folder, and to `Pattern` only `/lib/**` does."""
    if "/" in text.rstrip("/"):
        return Pattern("/" + text.removeprefix("/"))
    return Pattern(text)
