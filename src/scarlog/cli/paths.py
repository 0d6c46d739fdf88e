"""Paths as the user types them, from any folder."""

import os

from scarlog.core.encoding import decode
from scarlog.core.errors import ScarlogError, Unreadable
from scarlog.core.layout import INSTRUCTION_LIMIT
from scarlog.vcs.repo import Repo, native, text_of
from scarlog.vcs.work_tree import read_limited


def inside(repo: Repo, typed: str) -> str | None:
    """The path relative to the root, which is itself the empty path. None if it lies outside."""
    folder, name = os.path.split(os.path.abspath(native(typed)))
    place = os.path.join(os.path.realpath(folder), name)
    if not (place + os.sep).startswith(os.path.join(repo.root, "")):
        return None
    return text_of(os.fsencode(place[len(repo.root) + 1 :])).replace(os.sep, "/")


def from_root(repo: Repo, typed: str) -> str:
    path = inside(repo, typed)
    if path is None:
        raise ScarlogError(f"{typed} is outside the repository", f"name a path in {repo.root}")
    return path


def read_text(typed: str) -> str:
    """A file that the user names, wherever it is, with LF line ends."""
    try:
        return decode(read_limited(native(typed), INSTRUCTION_LIMIT)).plain
    except Unreadable as error:
        raise error.at(typed) from None
