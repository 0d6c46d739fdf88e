"""The text of a file before and after a commit."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.files import too_large
from scarlog.base.system_text import text_of
from scarlog.vcs.history import PLAIN_DIFF
from scarlog.vcs.objects import Blobs, MissingObject
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import SUBMODULE

FILE_LIMIT = 512 * 1024  # bytes
COMMIT_LIMIT = 8 * FILE_LIMIT
_NO_FILE = "000000"  # the mode on the side where the file does not exist
_REGULAR_FILE = "100"  # how its mode starts, unlike a link's or a submodule's


class Edit(NamedTuple):
    before: str | None  # None for a new file
    after: str | None  # None for a removed one


class Side(NamedTuple):
    mode: str = _NO_FILE
    object_id: str = ""

    @property
    def exists(self) -> bool:
        return self.mode != _NO_FILE


Files = dict[str, tuple[Side, Side]]  # before and after, by path


def sides_in(header: str) -> tuple[Side, Side]:
    """From one row of git's raw diff."""
    old_mode, new_mode, old_id, new_id, _ = header.lstrip("\n:").split()
    return Side(old_mode, old_id), Side(new_mode, new_id)


def edits_between(repo: Repo, sides: tuple[str, ...]) -> "Edits":
    """`sides` are the arguments with which `git diff` shows the change."""

    def list_files() -> Files:
        options = ("--raw", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules=none")
        rows = repo.git_rows("diff", *options, *PLAIN_DIFF, *sides, "--") if sides else []
        return dict(zip(rows[1::2], map(sides_in, rows[::2]), strict=True))

    return Edits(Blobs(repo), list_files)


class Edits:
    """Git runs only when the first file is asked for."""

    def __init__(self, blobs: Blobs, list_files: Callable[[], Files]) -> None:
        self._blobs = blobs
        self._list_files = list_files
        self._bytes_left = COMMIT_LIMIT
        self._texts: dict[str, str] = {}
        self.lacks_content = False  # as a partial clone may

    @cached_property
    def _files(self) -> Files:
        return self._list_files()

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
        except Unreadable as error:
            self.lacks_content |= isinstance(error, MissingObject)
            return None

    def _text(self, side: Side) -> str | None:
        if not side.exists:
            return None
        if side.object_id in self._texts:
            return self._texts[side.object_id]
        if self._bytes_left <= 0:
            raise too_large(COMMIT_LIMIT - self._bytes_left, COMMIT_LIMIT)
        data = self._blobs.read(side.object_id, FILE_LIMIT)
        self._bytes_left -= len(data)
        return self._texts.setdefault(side.object_id, text_of(data))
