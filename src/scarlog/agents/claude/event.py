"""One event from Claude Code. A field that is missing, or of another type, is empty."""

from __future__ import annotations

import os
from functools import cached_property

from scarlog.local.site import Site, locate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scarlog.agents.claude.writes import Write
    from scarlog.shell.command import Command

EDITING_TOOLS = ("Edit", "Write", "MultiEdit", "NotebookEdit")


def text_at(data: object, key: str) -> str:
    """A text field of JSON data."""
    value = data.get(key) if isinstance(data, dict) else None
    return value if isinstance(value, str) else ""


class Event:
    def __init__(self, event: dict[str, Any]) -> None:
        self.event = event
        self.name, self.cwd = (
            text_at(event, "hook_event_name"),
            text_at(event, "cwd") or os.getcwd(),
        )
        self.session, self.agent = text_at(event, "session_id") or "-", text_at(event, "agent_id")
        self.reader = f"{self.session} {self.agent}"  # a subagent has its parent's session, and a context of its own
        self.tool = "Agent" if event.get("tool_name") == "Task" else text_at(event, "tool_name")
        self.input: dict[str, Any] = (
            event["tool_input"] if isinstance(event.get("tool_input"), dict) else {}
        )
        file = (text_at(self.input, "file_path") or text_at(self.input, "notebook_path")).replace(
            "\0", ""
        )
        self.file = file and os.path.join(self.cwd, os.path.expanduser(file))
        self.command = text_at(self.input, "command") if self.tool == "Bash" else ""

    @cached_property
    def site(self) -> Site | None:
        return locate(self.cwd, self.file)

    @cached_property
    def commands(self) -> list[Command]:
        if not self.command:
            return []
        from scarlog.shell.parser import parse

        return parse(self.command, self.cwd)

    @cached_property
    def writes(self) -> list[Write]:
        if self.tool not in EDITING_TOOLS and not any(command.targets for command in self.commands):
            return []
        from scarlog.agents.claude.writes import writes_of

        return writes_of(self)
