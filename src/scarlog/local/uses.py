"""How records have been used on this machine."""

from scarlog.local.database import State
from scarlog.local.mark_kinds import FAILED, SUCCESS, USED

_KINDS = (USED, SUCCESS, FAILED)


class Uses:
    """By a record's id: when it was last used, how often, and how that went."""

    def __init__(self, state: State | None = None) -> None:
        self.last: dict[str, float] = {}
        self.counts: dict[str, int] = {}
        self.successes: dict[str, int] = {}
        self.failures: dict[str, int] = {}
        if state is None:
            return
        tables = {USED: self.counts, SUCCESS: self.successes, FAILED: self.failures}
        query = "SELECT kind, key, time, count FROM marks WHERE kind IN (?, ?, ?) AND scope = ''"
        for kind, name, time, count in state.run(query, *_KINDS):
            tables[kind][name] = count
            if kind == USED:
                self.last[name] = time

    def confidence(self, name: str, stated: float) -> float:
        """The share of successes, where the stated confidence counts as two trials."""
        successes = self.successes.get(name, 0)
        failures = self.failures.get(name, 0)
        return (2 * stated + successes) / (2 + successes + failures)


def note_use(state: State, name: str, outcome: str = "") -> None:
    state.mark(USED, "", name)
    if outcome == "success":
        state.mark(SUCCESS, "", name)
    elif outcome == "failure":
        state.mark(FAILED, "", name)


def move_uses(state: State, source: str, target: str) -> None:
    """Add one record's uses, successes and failures to another's."""
    statement = (
        "INSERT INTO marks SELECT kind, scope, ?, time, count FROM marks"
        " WHERE kind IN (?, ?, ?) AND key = ?"
        " ON CONFLICT (kind, scope, key)"  # before SQLite 3.35, an upsert has to name its target
        " DO UPDATE SET time = max(time, excluded.time), count = count + excluded.count"
    )
    state.run(statement, target, *_KINDS, source)
    state.run("DELETE FROM marks WHERE kind IN (?, ?, ?) AND key = ?", *_KINDS, source)


def counted_period(state: State) -> tuple[float, float]:
    """The first and the last time at which this clone recorded anything, or zeros."""
    [(first, last)] = state.run(
        "SELECT min(time), max(time) FROM (SELECT time FROM marks UNION ALL SELECT time FROM log)"
    )
    return first or 0, last or 0
