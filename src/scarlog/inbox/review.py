"""`inbox`: reviewing what the hooks captured."""

import re
from typing import Any

from scarlog.base.errors import ScarlogError
from scarlog.base.text import shorten
from scarlog.local.captures import CORRECTION, UNSURE, WAITING, Capture, select, store
from scarlog.local.database import State
from scarlog.model.lessons import KINDS
from scarlog.store.local_state import local_state
from scarlog.vcs.repo import Repo

_MOST_SUMMARIES = 5


def items(repo: Repo, every: bool) -> list[Capture]:
    with local_state(repo) as state:
        return (
            select(state, "status != ?", UNSURE) if every else select(state, "status = ?", WAITING)
        )


def find(repo: Repo, name: str) -> Capture:
    with local_state(repo) as state:
        return _find(state, name)


def _find(state: State, name: str) -> Capture:
    if found := select(state, "id = ?", name):
        return found[0]
    raise ScarlogError(f"the inbox has no item `{name}`", "`scarlog inbox --all` lists them")


def settle(repo: Repo, names: tuple[str, ...], status: str, record: str = "") -> None:
    with local_state(repo) as state, state:
        for capture in [_find(state, name) for name in names]:
            capture.status, capture.record = status, record or capture.record
            store(state, capture)


def as_entry(capture: Capture) -> dict[str, Any]:
    """The fields of a defect entry that the capture shows. The others take judgement."""
    if capture.kind == CORRECTION:
        return {"found_by": f"the user: {shorten(capture.error, 200)}"}
    test = re.search(r"(?m)^FAILED (\S+::[^\s\[]+)", capture.output)
    return {
        "title": shorten(capture.error.partition("\n")[0]),
        "found_by": f"`{shorten(capture.command, 200)}` failed",
        "where": capture.files.splitlines(),
        "fix": capture.fix,
        "pinned_by": [test[1]] if test and capture.resolved else [],
        "trigger": capture.error,
    }


def as_lesson(capture: Capture, kind: str) -> dict[str, Any]:
    shape = KINDS[kind]
    if capture.kind == CORRECTION:
        texts = {
            shape.remedy: capture.error,
            "original": capture.output if "original" in shape.fields else "",
        }
    else:
        texts = {"trigger": capture.error, shape.remedy: capture.fix}
    return {
        **{name: [text] for name, text in texts.items() if text},
        "where": capture.files.splitlines(),
    }


def summaries(repo: Repo, session: str | None) -> list[dict[str, Any]]:
    """What the latest conversations did, or one of them, as of their last stop. Their captures are up to date."""
    with local_state(repo) as state:
        query = "SELECT session, time, message FROM summaries WHERE ? IN (session, '') ORDER BY time DESC LIMIT ?"
        rows = state.run(query, session or "", _MOST_SUMMARIES) or (
            [(session, None, "")] if session else []
        )
        return [
            {
                "session": name,
                "time": time,
                "last_message": message,
                "files": sorted(state.marks("edited", name)),
                "recalled": sorted(state.marks("recalled", name)),
                "items": select(state, "session = ? AND status != ?", name, UNSURE),
            }
            for name, time, message in rows
        ]
