"""Our entries in Gemini CLI's settings."""

from typing import Any

from scarlog.agents.gemini.event import EVENTS
from scarlog.agents.hook_command import for_either_shell
from scarlog.agents.wiring import TIMEOUT, Wiring


def _entry(prefix: str) -> dict[str, Any]:
    handler = {
        "name": "scarlog",
        "type": "command",
        "command": for_either_shell("gemini", prefix),
        "timeout": TIMEOUT * 1000,  # it counts in milliseconds
    }
    return {"hooks": [handler]}


WIRING = Wiring(
    name="gemini",
    title="Gemini CLI",
    path=".gemini/settings.json",
    signs=(".gemini", "GEMINI.md", ".geminiignore"),
    target="gemini",
    trust="trust the folder when it asks, and launch it at the root",
    events=tuple(EVENTS),
    entry=_entry,
    allows_comments=True,
)
