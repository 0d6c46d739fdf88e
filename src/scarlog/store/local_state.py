"""The local state, as commands see it: captures, and how records have been used."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from scarlog.base.errors import ScarlogError
from scarlog.local.database import FILE, State, is_damage
from scarlog.local.uses import Uses
from scarlog.vcs.repo import Repo


@contextmanager
def local_state(repo: Repo, create: bool = False) -> Iterator[State]:
    """A command that only reads makes no file."""
    path = repo.local(FILE)
    try:
        yield State(path if create or os.path.exists(path) else ":memory:")
    except sqlite3.Error as error:
        remedy = (
            "move it away; the hooks start a new one"
            if is_damage(error)
            else "check its permissions and the disk"
        )
        raise ScarlogError(f"cannot use the local state in {path}: {error}", remedy) from None


def uses_of(repo: Repo) -> Uses:
    with local_state(repo) as state:
        return Uses(state)
