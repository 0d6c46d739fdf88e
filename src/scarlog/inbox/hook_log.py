"""Reading what the hooks have done."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.store.local_state import local_state
from scarlog.vcs.repo import Repo

_ROUTINE = "('allowed', 'started')"
_POLL_SECONDS = 0.25


class Record(NamedTuple):
    """`subject` is the id of a rule, trigger or entry, or the kind of a credential."""

    id: int
    time: float
    session: str
    agent: str
    event: str
    guard: str
    action: str
    subject: str
    detail: str


def records(repo: Repo, limit: int = 0, routine: bool = False, after: int = 0) -> list[Record]:
    """The latest records, oldest first; with no limit, all. `routine` adds the calls that nothing objected to."""
    query = f"SELECT * FROM log WHERE id > ? AND (? OR action NOT IN {_ROUTINE}) ORDER BY id DESC LIMIT ?"
    with local_state(repo) as state:
        rows = state.run(query, after, routine, limit or -1)
    return [Record(*row) for row in reversed(rows)]


def follow(repo: Repo, limit: int, routine: bool) -> Iterator[Record]:
    """The latest records, and then each new one, without end."""
    last = 0
    while True:
        for record in records(repo, limit, routine, last):
            last = record.id
            yield record
        time.sleep(_POLL_SECONDS)
        newest = records(repo, 1, routine=True)
        limit, last = (
            0,
            last if newest and newest[0].id >= last else 0,
        )  # the file may have been started afresh
