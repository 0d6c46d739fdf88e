"""Which agent has sent an event, and whether another of our hooks answers it."""

from __future__ import annotations

import importlib
import json

from scarlog.agents.event import Event

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from scarlog.agents.reply import Reply

CLAUDE = "claude"
AGENT_NAMES = (CLAUDE, "codex", "copilot", "gemini", "opencode", "cursor")
MARK = "# scarlog"  # ends the command of each handler of ours

# These clients run Claude Code's hooks as well as their own.
COPILOT_FILE = ".github/hooks/scarlog.json"
CURSOR_FILE = ".cursor/hooks.json"
_OWN_FILES = {"copilot": COPILOT_FILE, "cursor": CURSOR_FILE}


def fill_in(event: Event, data: bytes, arguments: Sequence[str]) -> None:
    """`arguments` are the hook's own. Raises ValueError for anything but an event."""
    # Not strict: a control character in a tool's output must not switch the guards off.
    fields = json.loads(data.decode("utf-8", "replace").removeprefix("\ufeff"), strict=False)
    if not isinstance(fields, dict):
        raise ValueError("it is not a hook event")
    event.client = arguments[0] if arguments else _sender_of(fields)
    if event.client not in AGENT_NAMES:
        raise ValueError("it is not a known agent")
    importlib.import_module(f"scarlog.agents.{event.client}.event").read_event(fields, event)
    if not event.name:
        raise ValueError("it is not a hook event")


def _sender_of(fields: dict[str, Any]) -> str:
    """Claude Code's settings name no agent, since other clients read them too."""
    if "cursor_version" in fields:
        return "cursor"
    if "turn_id" in fields and "prompt_id" not in fields:
        return "codex"
    if str(fields.get("hook_event_name")).startswith(("Before", "After")):
        return "gemini"
    if "timestamp" in fields and "permission_mode" not in fields:
        return "copilot"
    return CLAUDE


def has_own_hooks(event: Event) -> bool:
    """Whether a client that came through Claude Code's settings also calls us by its own file."""
    if event.client not in _OWN_FILES or not event.site:
        return False
    try:
        with open(event.site.on_disk(_OWN_FILES[event.client]), "rb") as stream:
            return MARK.encode() in stream.read()
    except OSError:
        return False


def encoded(reply: Reply, event: Event) -> str:
    """With nothing to say it is empty: an explicit "allow" would skip the permission check."""
    if reply.is_empty:
        return ""
    module = importlib.import_module(f"scarlog.agents.{event.client}.reply")
    data = module.reply_data(reply, event)
    return json.dumps(data) + "\n" if data else ""
