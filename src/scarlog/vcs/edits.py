"""The text of a file before and after a commit."""

from functools import cached_property
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.files import too_large
from scarlog.base.system_text import text_of
from scarlog.vcs.history import PLAIN_DIFF
from scarlog.vcs.objects import Blobs
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import SUBMODULE

FILE_LIMIT = 512 * 1024  # bytes
COMMIT_LIMIT = 8 * FILE_LIMIT
_NO_FILE = "000000"  # the mode on the side where the file does not exist
_REGULAR_FILE = "100"  # how its mode starts, unlike a link's or a submodule's


class Edit(NamedTuple):
    before: str | None  # None for a new file
    after: str | None  # None for a removed one


class _Side(NamedTuple):
    mode: str
    object_id: str


class Edits:
    """Git runs only when the first file is asked for."""

    def __init__(self, repo: Repo, sides: tuple[str, ...]) -> None:
        """`sides` are the arguments with which `git diff` shows the change."""
        self._repo = repo
        self._sides = sides
        self._blobs = Blobs(repo)
        self._bytes_left = COMMIT_LIMIT

    @cached_property
    def _files(self) -> dict[str, tuple[_Side, _Side]]:
        if not self._sides:
            return {}
        options = ("--raw", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules=none")
        rows = self._repo.git_rows("diff", *options, *PLAIN_DIFF, *self._sides, "--")
        files = {}
        for header, path in zip(rows[::2], rows[1::2], strict=True):
            old_mode, new_mode, old_id, new_id, _ = header.removeprefix(":").split()
            files[path] = (_Side(old_mode, old_id), _Side(new_mode, new_id))
        return files

    def is_submodule(self, path: str) -> bool:
        return path in self._files and self._files[path][1].mode == SUBMODULE

    def of(self, path: str) -> Edit | None:
        """None where texts do not tell the change: a new mode, a link, or too much to read."""
        if path not in self._files:
            return None
        old, new = self._files[path]
        modes = {old.mode, new.mode} - {_NO_FILE}
        if len(modes) != 1 or not modes.pop().startswith(_REGULAR_FILE):
            return None
        try:
            return Edit(self._text(old), self._text(new))
        except Unreadable:
            return None

    def _text(self, side: _Side) -> str | None:
        if side.mode == _NO_FILE:
            return None
        if self._bytes_left <= 0:
            raise too_large(COMMIT_LIMIT - self._bytes_left, COMMIT_LIMIT)
        data = self._blobs.read(side.object_id, FILE_LIMIT)
        self._bytes_left -= len(data)
        return text_of(data)
