"""The inbox: one capture for each episode of failure, and for each correction by the user."""

from __future__ import annotations

import os

from scarlog.local.database import State
from scarlog.matching.hints import Cue

EPISODE = "episode"
USER_CORRECTION = "correction"

WAITING = "waiting"
UNSURE = "unsure"  # only the output suggests a failure; it shows once it is resolved or certain
ACCEPTED = "accepted"
DISMISSED = "dismissed"
EXPIRED = "archived"


class Capture:
    """A row of the table `captures`. A field that holds several texts has one on each line."""

    id = ""
    kind = ""
    session = ""
    tree = ""  # the root of the work tree
    status = WAITING
    time = 0.0
    command = ""
    keys = ""  # the commands that have to pass for it to be resolved: those of any one line
    signature = ""
    error = ""  # the first error that was stated; for a correction, the prompt
    output = ""  # the text around the error; for a correction, what the agent had last said
    patterns = ""  # the cues that recall it, with a tab between the phrases of one
    files = ""
    fix = ""
    failures = 0
    steps = 0
    resolved = 0
    record = ""  # the path of the record that it was accepted as

    def __init__(self, **fields: object) -> None:
        self.__dict__.update(fields)


_COLUMNS = [name for name in vars(Capture) if not name.startswith("_")]


def new_capture(kind: str, session: str, tree: str, now: float) -> Capture:
    return Capture(id=f"c-{os.urandom(4).hex()}", kind=kind, session=session, tree=tree, time=now)


def save_capture(state: State, capture: Capture) -> None:
    columns = ", ".join(_COLUMNS)
    slots = ", ".join("?" * len(_COLUMNS))
    values = [getattr(capture, name) for name in _COLUMNS]
    state.run(f"INSERT OR REPLACE INTO captures ({columns}) VALUES ({slots})", *values)


def count_step(state: State, capture: Capture) -> None:
    state.run("UPDATE captures SET steps = steps + 1 WHERE id = ?", capture.id)


def _select(state: State, condition: str, *values: object) -> list[Capture]:
    """The latest first."""
    query = f"SELECT {', '.join(_COLUMNS)} FROM captures WHERE {condition} ORDER BY time DESC"
    rows = state.run(query, *values)
    return [Capture(**dict(zip(_COLUMNS, row, strict=True))) for row in rows]


def capture_by_id(state: State, capture_id: str) -> Capture | None:
    found = _select(state, "id = ?", capture_id)
    return found[0] if found else None


def certain_captures(state: State) -> list[Capture]:
    return _select(state, "status != ?", UNSURE)


def waiting_captures(state: State) -> list[Capture]:
    return _select(state, "status = ?", WAITING)


def captures_of_session(state: State, session: str) -> list[Capture]:
    return _select(state, "session = ? AND status != ?", session, UNSURE)


def has_capture(state: State, session: str, signature: str) -> bool:
    return bool(_select(state, "session = ? AND signature = ?", session, signature))


def waiting_episodes(state: State, since: float) -> list[Capture]:
    return _select(state, "kind = ? AND status = ? AND time > ?", EPISODE, WAITING, since)


def open_episodes(state: State, tree: str, since: float) -> list[Capture]:
    """Those whose command has not passed yet."""
    condition = "resolved = 0 AND kind = ? AND tree = ? AND time > ? AND status IN (?, ?)"
    return _select(state, condition, EPISODE, tree, since, WAITING, UNSURE)


def cues_of_fixed_episodes(state: State, most_steps: int) -> list[Cue]:
    """The latest first."""
    query = (
        "SELECT id, patterns FROM captures"
        " WHERE resolved AND fix != '' AND status != ? AND steps <= ? ORDER BY time DESC"
    )
    cues = []
    for capture_id, patterns in state.run(query, DISMISSED, most_steps):
        for line in filter(None, patterns.split("\n")):
            cues.append(Cue(hint=capture_id, word="", phrases=tuple(line.split("\t"))))
    return cues


def searchable_versions(state: State) -> dict[str, str]:
    """By id, a text that changes when the capture does. One that became a record is left out."""
    query = "SELECT id, time || status FROM captures WHERE status NOT IN (?, ?) AND record = ''"
    return dict(state.run(query, UNSURE, DISMISSED))
