"""The inbox, in the local state: one item for each episode of failure, and for each correction by the user."""

from __future__ import annotations

import os

from scarlog.local.database import State

EPISODE, CORRECTION = "episode", "correction"
# A failure that only the output suggests is unsure, and shows in the inbox once it is resolved or certain.
WAITING, UNSURE, ACCEPTED, DISMISSED, ARCHIVED = (
    "waiting",
    "unsure",
    "accepted",
    "dismissed",
    "archived",
)


class Capture:
    """A row of `captures`. A field that holds several texts has one a line."""

    id = kind = session = tree = ""
    status = WAITING
    time = 0.0
    command = ""
    keys = ""  # what has to pass for it to be resolved: any one line of them
    signature = ""
    error = ""  # the first error that was stated; for a correction, the prompt
    output = ""  # the text around it; for a correction, what the agent had last said
    patterns = ""  # for recall, with a tab between the phrases of one
    files = fix = ""
    failures = steps = resolved = 0
    record = ""  # the path of what it was accepted as

    def __init__(self, **fields: object) -> None:
        self.__dict__.update(fields)


_COLUMNS = [name for name in vars(Capture) if not name.startswith("_")]


def new_capture(kind: str, session: str, tree: str, now: float) -> Capture:
    return Capture(id=f"c-{os.urandom(4).hex()}", kind=kind, session=session, tree=tree, time=now)


def select(state: State, condition: str, *values: object) -> list[Capture]:
    """The latest first."""
    rows = state.run(
        f"SELECT {', '.join(_COLUMNS)} FROM captures WHERE {condition} ORDER BY time DESC", *values
    )
    return [Capture(**dict(zip(_COLUMNS, row, strict=True))) for row in rows]


def store(state: State, capture: Capture) -> None:
    statement = f"INSERT OR REPLACE INTO captures ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})"
    state.run(statement, *(getattr(capture, name) for name in _COLUMNS))
