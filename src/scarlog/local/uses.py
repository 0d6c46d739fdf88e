"""How records have been used on this machine."""

from scarlog.local.database import State
from scarlog.local.decay import FAILURE, SUCCESS, USED, confidence


class Uses:
    """By a record's id: when it was last used, how often, and how that went."""

    def __init__(self, state: State | None = None) -> None:
        query = "SELECT kind, key, time, count FROM marks WHERE kind IN (?, ?, ?) AND scope = ''"
        rows = state.run(query, USED, SUCCESS, FAILURE) if state else []
        self.last: dict[str, float] = {key: time for kind, key, time, _ in rows if kind == USED}
        self.counts, self.successes, self.failures = (
            {key: int(count) for kind, key, _, count in rows if kind == wanted}
            for wanted in (USED, SUCCESS, FAILURE)
        )

    def confidence(self, name: str, stated: float) -> float:
        return confidence(stated, self.successes.get(name, 0), self.failures.get(name, 0))
