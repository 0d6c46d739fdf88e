"""Paths as the user types them, from any folder."""

import os

from scarlog.base.encoding import decode
from scarlog.base.errors import ScarlogError, blaming
from scarlog.base.files import read_stream
from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.vcs.repo import Repo


def from_root(repo: Repo, typed: str) -> str:
    """One that exists only from the root is taken so, since that is how scarlog prints paths."""
    there = os.path.join(repo.root, typed)
    path = repo.inside(there if os.path.lexists(there) and not os.path.lexists(typed) else typed)
    if path is None:
        raise ScarlogError(f"{typed} is outside the repository", f"name a path in {repo.root}")
    return path


def usable_here(repo: Repo, path: str) -> str:
    """A path from the root, spelt so that it can be passed to another command in this folder."""
    return repo.on_disk(path) if from_root(repo, ".") else path


def read_text(typed: str, stdin: bool = False) -> str:
    """A file or a pipe that the user names, wherever it is, with LF line ends."""
    with blaming(typed), open(0 if stdin else typed, "rb", closefd=not stdin) as stream:
        return decode(read_stream(stream, INSTRUCTION_LIMIT), typed).plain
