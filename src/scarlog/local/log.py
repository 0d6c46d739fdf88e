"""The log of what the hooks have done."""

from scarlog.local.database import State

# Actions that `scarlog hooks log` shows only with `--all`.
ALLOWED = "allowed"
STARTED_ACTION = "started"
_ROUTINE_ACTIONS = (ALLOWED, STARTED_ACTION)

FAILED_ACTION = "failed"  # a hook could not do its work

_COLUMNS = ("id", "time", "session", "agent", "event", "guard", "action", "subject", "detail")
_REASON_COLUMNS = ("why", "tokens")
_NO_LIMIT = -1  # to SQLite


class LogLine:
    def __init__(
        self,
        *,
        time: float,
        session: str,
        agent: str,
        event: str,
        guard: str,
        action: str,
        subject: str,
        detail: str,
        why: str | None = None,
        tokens: int | None = None,
        id: int | None = None,
    ) -> None:
        self.id = id  # None until it is stored
        self.time = time
        self.session = session
        self.agent = agent
        self.event = event
        self.guard = guard
        self.action = action
        self.subject = subject  # the id of a rule, trigger or entry, or the kind of a credential
        self.detail = detail
        self.why = why or ""
        self.tokens = tokens  # what it added to the agent's context; None if that is not known


def add_log_line(state: State, line: LogLine) -> None:
    values = [getattr(line, column) for column in _COLUMNS]
    state.run("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *values)
    if line.action not in _ROUTINE_ACTIONS:
        statement = "INSERT OR REPLACE INTO log_reasons VALUES (last_insert_rowid(), ?, ?, ?)"
        state.run(statement, line.time, line.why, line.tokens)


def latest_log_lines(state: State, limit: int, with_routine: bool, after: int) -> list[LogLine]:
    """The oldest first, from those with an id above `after`. A limit of 0 gives them all."""
    query = (
        "SELECT log.*, why, CASE WHEN action IN (?, ?) THEN 0 ELSE tokens END"
        " FROM log LEFT JOIN log_reasons USING (id)"
        " WHERE id > ? AND (? OR action NOT IN (?, ?)) ORDER BY id DESC LIMIT ?"
    )
    routine = _ROUTINE_ACTIONS
    rows = state.run(query, *routine, after, with_routine, *routine, limit or _NO_LIMIT)
    names = _COLUMNS + _REASON_COLUMNS
    return [LogLine(**dict(zip(names, row, strict=True))) for row in reversed(rows)]


def last_hook_time(state: State, except_session: str) -> float | None:
    rows = state.run("SELECT max(time) FROM log WHERE session != ?", except_session)
    time: float | None = rows[0][0]
    return time


def latest_hook_failures(state: State, since: float, limit: int) -> list[str]:
    query = "SELECT DISTINCT detail FROM log WHERE action = ? AND time > ? ORDER BY id DESC LIMIT ?"
    rows = state.run(query, FAILED_ACTION, since, limit)
    return [detail for (detail,) in rows]
