"""The recent tool calls, which the loop guard counts. `tree` is the root of a work tree."""

from scarlog.local.database import State


def add_call(state: State, key: str, time: float, tree: str) -> None:
    state.run("INSERT OR IGNORE INTO calls VALUES (?, ?, ?)", key, time, tree)


def call_times(state: State, key: str, since: float) -> list[float]:
    """The earliest first."""
    query = "SELECT time FROM calls WHERE digest = ? AND time > ? ORDER BY time"
    return [time for (time,) in state.run(query, key, since)]


def forget_calls(state: State, tree: str) -> None:
    state.run("DELETE FROM calls WHERE tree = ?", tree)


def forget_times(state: State, key: str, until: float) -> None:
    state.run("DELETE FROM calls WHERE digest = ? AND time <= ?", key, until)
