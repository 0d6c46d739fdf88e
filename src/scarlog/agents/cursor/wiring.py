"""Our entries in Cursor's hook file."""

from typing import Any

from scarlog.agents.cursor.event import EVENTS
from scarlog.agents.hook_command import for_either_shell
from scarlog.agents.senders import CURSOR_FILE
from scarlog.agents.wiring import TIMEOUT, Wiring


def _entry(prefix: str) -> dict[str, Any]:
    return {"command": for_either_shell("cursor", prefix), "timeout": TIMEOUT}


WIRING = Wiring(
    name="cursor",
    title="Cursor",
    path=CURSOR_FILE,
    signs=(".cursor", ".cursorrules"),
    target="cursor",
    trust="trust the workspace",
    limits=(
        "hide a secret in a tool's output",
        "add context to a prompt, so that comes after the next tool call",
        "show you a message, except through the agent",
    ),
    events=tuple(EVENTS),
    entry=_entry,
    header=(("version", 1),),
)
