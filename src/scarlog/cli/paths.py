"""Paths as the user types them, from any folder."""

import os

from scarlog.base.errors import ScarlogError
from scarlog.base.system_text import from_system, to_system
from scarlog.vcs.repo import Repo


def from_root(repo: Repo, typed: str) -> str:
    """A typed path as git names it.

    It is read from the current folder. If it exists only from the root, it is read from there,
    since that is how scarlog prints paths.
    """
    place = to_system(typed)
    if not os.path.lexists(place) and os.path.lexists(os.path.join(repo.root, place)):
        place = os.path.join(repo.root, place)
    path = repo.path_from_root(place)
    if path is None:
        remedy = f"name a path in {from_system(repo.root)}"
        raise ScarlogError(f"{typed} is outside the repository", remedy)
    return path


def usable_here(repo: Repo, path: str) -> str:
    """A path from the root, spelt so that it can be passed to another command in this folder."""
    is_at_root = from_root(repo, ".") == ""
    return path if is_at_root else from_system(repo.on_disk(path))
