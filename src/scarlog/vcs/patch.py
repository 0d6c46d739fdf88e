"""The lines that a change adds, from one `git diff` however many files it has."""

import re
from functools import cached_property

from scarlog.base.encoding import searchable
from scarlog.base.errors import Unreadable
from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.base.system_text import bytes_of, text_of
from scarlog.matching.line_changes import LineChange, compare_lines
from scarlog.vcs.history import PLAIN_DIFF
from scarlog.vcs.snapshot import SUBMODULE, Snapshot

_OPTIONS = (*PLAIN_DIFF, "-M", "-l0", "--ignore-submodules", "--diff-filter=d")
# Git then takes a larger file for binary, and leaves it out of the patch that we hold in memory.
_SIZE_LIMIT = ("-c", f"core.bigFileThreshold={INSTRUCTION_LIMIT}")
_SHAPE = ("-U0", "--inter-hunk-context=0", "--src-prefix=a/", "--dst-prefix=b/")

_UNCHANGED = LineChange({}, [], list)


class Patch:
    """`sides` tells git what `before` and `after` are. A file that has moved adds only the lines that differ."""

    def __init__(self, before: Snapshot, after: Snapshot, sides: tuple[str, ...]) -> None:
        self._before, self._after, self._sides = before, after, sides
        self._has_binary = False

    @cached_property
    def _hunks(self) -> dict[str, str]:
        text = self._after.repo.git(*_SIZE_LIMIT, "diff", *_OPTIONS, *_SHAPE, *self._sides, "--")
        self._has_binary = "\nBinary files " in text
        # Every line of content starts with a sign, so no file can imitate these headers.
        headers = (
            re.search(r"\n\+\+\+ (.+?)\t?\n(?=@@)", part)
            for part in f"\n{text}".split("\ndiff --git ")
        )
        return {_unquoted(found[1])[2:]: found.string[found.end() :] for found in headers if found}

    @cached_property
    def _binary(self) -> dict[str, str]:
        """The earlier path of each file that git will not compare: it may be UTF-16, or text marked `-diff`."""
        listing = self._after.repo.git(
            *_SIZE_LIMIT, "diff", *_OPTIONS, "--numstat", "-z", *self._sides, "--"
        )
        rows = re.findall(r"(-|\d+)\t(?:-|\d+)\t(?:\0([^\0]*)\0)?([^\0]*)\0", listing)
        return {path: earlier or path for count, earlier, path in rows if count == "-"}

    @cached_property
    def _removed(self) -> set[str]:
        return {
            entry[7:] for path, entry in self._before.entries.items() if path not in self._after
        }

    def change(self, path: str) -> LineChange:
        """Nothing changes in a binary file or a link. Raises Unreadable if the file is too large."""
        entry = self._after.entries.get(path)
        if entry is None or entry.startswith(SUBMODULE) or self._after.link_target(path):
            return _UNCHANGED
        if not self._before.entries:  # the first commit
            return self._compared(path, path)
        if path in self._hunks:
            return self._from_hunks(path)
        if self._has_binary and path in self._binary:
            return self._compared(self._binary[path], path)
        if entry or self._is_moved_whole(path):
            return _UNCHANGED
        return self._compared(path, path)  # git's diff leaves untracked files out

    def _is_moved_whole(self, path: str) -> bool:
        return bool(self._removed) and self._after.content_id(path) in self._removed

    def _from_hunks(self, path: str) -> LineChange:
        added = {}
        removed = []
        number = 0
        for line in self._hunks[path].split("\n"):
            text = line[1:].removesuffix("\r").removeprefix("\ufeff")
            if line.startswith("@@"):  # as in `@@ -3,2 +4,5 @@`
                number = int(line.split()[2].partition(",")[0])
            elif line.startswith("-"):
                removed.append(text)
            elif line.startswith("+"):
                added[number] = text
                number += 1
        return LineChange(added, removed, lambda: readable_lines(self._after, path))

    def _compared(self, earlier: str, path: str) -> LineChange:
        return compare_lines(text_lines(self._before, earlier), text_lines(self._after, path))


def text_lines(snapshot: Snapshot, path: str) -> list[str]:
    """A file's lines; none if it is absent or binary. Raises Unreadable if it is too large."""
    text = searchable(snapshot.read(path)) if path in snapshot else ""
    if not text or "\0" in text:
        return []
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def readable_lines(snapshot: Snapshot, path: str) -> list[str]:
    """Like `text_lines`, but a file that is too large has none."""
    try:
        return text_lines(snapshot, path)
    except Unreadable:
        return []


def _unquoted(name: str) -> str:
    if not name.startswith('"'):
        return name
    return text_of(bytes_of(name[1:-1]).decode("unicode_escape").encode("latin-1"))
