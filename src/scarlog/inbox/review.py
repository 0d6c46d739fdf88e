"""`inbox`: reviewing what the hooks captured."""

from collections.abc import Iterable
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.local.captures import (
    Capture,
    capture_by_id,
    captures_of_session,
    certain_captures,
    save_capture,
    waiting_captures,
)
from scarlog.local.database import State
from scarlog.local.mark_kinds import EDITED, RECALLED
from scarlog.local.opening import local_state
from scarlog.local.summaries import latest_sessions, summary_of
from scarlog.vcs.repo import Repo

_MOST_CONVERSATIONS = 5


class ConversationSummary(NamedTuple):
    """What a conversation had done at its last stop. Its captures are up to date."""

    session: str
    time: float | None
    last_message: str
    files: list[str]
    recalled: list[str]
    captures: list[Capture]


def list_captures(repo: Repo, with_settled: bool) -> list[Capture]:
    with local_state(repo) as state:
        return certain_captures(state) if with_settled else waiting_captures(state)


def find_capture(repo: Repo, capture_id: str) -> Capture:
    with local_state(repo) as state:
        return _existing(state, capture_id)


def _existing(state: State, capture_id: str) -> Capture:
    if capture := capture_by_id(state, capture_id):
        return capture
    raise ScarlogError(f"the inbox has no item `{capture_id}`", "`scarlog inbox --all` lists them")


def set_capture_status(
    repo: Repo, capture_ids: Iterable[str], status: str, record: str = ""
) -> None:
    """`record` is the path of what they were accepted as. An unknown id changes nothing."""
    with local_state(repo) as state, state:
        for capture_id in capture_ids:
            capture = _existing(state, capture_id)
            capture.status = status
            capture.record = record or capture.record
            save_capture(state, capture)


def conversations(repo: Repo, session: str | None) -> list[ConversationSummary]:
    """That one, or else the latest few."""
    with local_state(repo) as state:
        sessions = [session] if session else latest_sessions(state, _MOST_CONVERSATIONS)
        return [_conversation(state, session) for session in sessions]


def _conversation(state: State, session: str) -> ConversationSummary:
    time, message = summary_of(state, session)
    return ConversationSummary(
        session=session,
        time=time,
        last_message=message,
        files=sorted(state.marks(EDITED, session)),
        recalled=sorted(state.marks(RECALLED, session)),
        captures=captures_of_session(state, session),
    )
