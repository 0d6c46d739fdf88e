"""The lines that a change adds, from one `git diff` however many files it has."""

import re
from functools import cached_property

from scarlog.base.encoding import searchable
from scarlog.base.errors import Unreadable
from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.base.system_text import bytes_of, text_of
from scarlog.matching.line_changes import NO_CHANGE, LineChange, compare_lines
from scarlog.vcs.history import PLAIN_DIFF
from scarlog.vcs.snapshot import SUBMODULE, Snapshot, object_id_of

_OPTIONS = (*PLAIN_DIFF, "-M", "-l0", "--ignore-submodules", "--diff-filter=d")
# Git then takes a larger file for binary, and leaves it out of the patch that we hold in memory.
_SIZE_LIMIT = ("-c", f"core.bigFileThreshold={INSTRUCTION_LIMIT}")
_SHAPE = ("-U0", "--inter-hunk-context=0", "--src-prefix=a/", "--dst-prefix=b/")

# Every line of content starts with a sign, so no file can imitate this header.
_NEW_FILE_HEADER = r"\n\+\+\+ (.+?)\t?\n(?=@@)"
_OLD_FILE_HEADER = r"\n--- (.+?)\t?$"
_NUMSTAT_ROW = (
    r"(-|\d+)\t"  # lines added, or `-` for a binary file
    r"(?:-|\d+)\t"  # lines removed
    r"(?:\0([^\0]*)\0)?"  # the old path of a file that has moved
    r"([^\0]*)\0"  # the path
)


class Patch:
    """The changed lines of each file. One that has moved adds only the lines that differ."""

    def __init__(self, before: Snapshot, after: Snapshot, sides: tuple[str, ...]) -> None:
        """`sides` are the arguments that tell `git diff` what `before` and `after` are."""
        self._before = before
        self._after = after
        self._sides = sides
        self._has_binary = False

    def _diff(self, *options: str) -> str:
        return self._after.repo.git(*_SIZE_LIMIT, "diff", *_OPTIONS, *options, *self._sides, "--")

    @cached_property
    def _hunks(self) -> dict[str, tuple[str, str]]:
        """Each file's old path and its hunks."""
        text = self._diff(*_SHAPE)
        self._has_binary = "\nBinary files " in text
        hunks = {}
        for section in f"\n{text}".split("\ndiff --git "):
            if header := re.search(_NEW_FILE_HEADER, section):
                path = _unquoted(header[1]).removeprefix("b/")
                [old_name] = re.findall(_OLD_FILE_HEADER, section[: header.start()])
                hunks[path] = (_unquoted(old_name).removeprefix("a/"), section[header.end() :])
        return hunks

    @cached_property
    def _binary(self) -> dict[str, str]:
        """The old path of each file that git will not compare.

        Such a file may still be text: in UTF-16, or marked `-diff`.
        """
        old_paths = {}
        for added, old_path, path in re.findall(_NUMSTAT_ROW, self._diff("--numstat", "-z")):
            if added == "-":
                old_paths[path] = old_path or path
        return old_paths

    @cached_property
    def _removed_ids(self) -> set[str]:
        entries = self._before.entries
        return {object_id_of(entries[path]) for path in entries if path not in self._after}

    def change(self, path: str) -> LineChange:
        """Nothing changes in a binary file or a link. Raises Unreadable for too large a file."""
        entry = self._after.entries.get(path)
        if entry is None or entry.startswith(SUBMODULE) or self._after.link_target(path):
            return NO_CHANGE
        if not self._before.entries:  # the first commit
            return self._compared(path, path)
        if path in self._hunks:
            return self._from_hunks(path)
        if self._has_binary and path in self._binary:
            return self._compared(self._binary[path], path)
        if entry or self._is_moved_whole(path):
            return NO_CHANGE
        return self._compared(path, path)  # git's diff leaves untracked files out

    def _is_moved_whole(self, path: str) -> bool:
        return bool(self._removed_ids) and self._after.content_id(path) in self._removed_ids

    def _from_hunks(self, path: str) -> LineChange:
        added = {}
        removed = []
        number = 0
        old_path, hunks = self._hunks[path]
        for line in hunks.split("\n"):
            text = line[1:].removesuffix("\r").removeprefix("\ufeff")
            if line.startswith("@@"):
                new_range = line.split()[2]  # the `+4,5` of `@@ -3,2 +4,5 @@`
                number = int(new_range.partition(",")[0])
            elif line.startswith("-"):
                removed.append(text)
            elif line.startswith("+"):
                added[number] = text
                number += 1
        return LineChange(
            added,
            removed,
            all_lines=lambda: readable_lines(self._after, path),
            old_lines=lambda: readable_lines(self._before, old_path),
        )

    def _compared(self, old_path: str, path: str) -> LineChange:
        return compare_lines(text_lines(self._before, old_path), text_lines(self._after, path))


def text_lines(snapshot: Snapshot, path: str) -> list[str]:
    """A file's lines; none if it is absent or binary. Raises Unreadable if it is too large."""
    if path not in snapshot:
        return []
    text = searchable(snapshot.read(path))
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
    """Git puts an unusual path in quotes, with C escapes for its bytes."""
    if not name.startswith('"'):
        return name
    escaped = bytes_of(name[1:-1])
    return text_of(escaped.decode("unicode_escape").encode("latin-1"))
