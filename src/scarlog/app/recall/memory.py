"""The local state, as commands see it: captures, and how records have been used."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from scarlog.core.errors import ScarlogError
from scarlog.hooks.state import FILE, State, is_damage
from scarlog.recall.decay import FAILURE, SUCCESS, USED, confidence
from scarlog.vcs.repo import Repo


@contextmanager
def local_state(repo: Repo, create: bool = False) -> Iterator[State]:
    """A command that only reads makes no file."""
    path = repo.local(FILE)
    try:
        yield State(path if create or os.path.exists(path) else ":memory:")
    except sqlite3.Error as error:
        remedy = "move it away; the hooks start a new one" if is_damage(error) else "check its permissions and the disk"
        raise ScarlogError(f"cannot use the local state in {path}: {error}", remedy) from None


class Usage:
    """By a record's id: when it was last used, how often, and how that went."""

    def __init__(self, state: State | None = None) -> None:
        query = "SELECT kind, key, time, count FROM marks WHERE kind IN (?, ?, ?) AND scope = ''"
        rows = state.run(query, USED, SUCCESS, FAILURE) if state else []
        self.last: dict[str, float] = {key: time for kind, key, time, _ in rows if kind == USED}
        self.uses, self.successes, self.failures = (
            {key: int(count) for kind, key, _, count in rows if kind == wanted} for wanted in (USED, SUCCESS, FAILURE)
        )

    def confidence(self, name: str, stated: float) -> float:
        return confidence(stated, self.successes.get(name, 0), self.failures.get(name, 0))


def usage_of(repo: Repo) -> Usage:
    with local_state(repo) as state:
        return Usage(state)
