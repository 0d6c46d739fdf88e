"""What the agent said when each conversation last stopped."""

from scarlog.local.database import State


def save_summary(state: State, session: str, time: float, message: str) -> None:
    state.run("INSERT OR REPLACE INTO summaries VALUES (?, ?, ?)", session, time, message)


def summary_of(state: State, session: str) -> tuple[float | None, str]:
    """The time and the message. A conversation that has never stopped has neither."""
    query = "SELECT time, message FROM summaries WHERE session = ?"
    rows = state.run(query, session)
    if not rows:
        return None, ""
    [(time, message)] = rows
    return time, message


def latest_sessions(state: State, limit: int) -> list[str]:
    rows = state.run("SELECT session FROM summaries ORDER BY time DESC LIMIT ?", limit)
    return [session for (session,) in rows]
