"""One hook event from Claude Code."""

from __future__ import annotations

import json
import os
from functools import cached_property

from scarlog.agents.claude.fields import text_at
from scarlog.base.system_text import to_system
from scarlog.local.site import Site, find_site

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

    from scarlog.agents.write import Write
    from scarlog.shell.command import Command

# The events that `hooks install` registers.
EVENTS = (
    "SessionStart",
    "UserPromptSubmit",
    "PreToolUse",
    "PostToolUse",
    "PostToolUseFailure",
    "PostToolBatch",
    "SubagentStart",
    "InstructionsLoaded",
    "PostCompact",
    "Stop",
)
EDITING_TOOLS = ("Edit", "Write", "MultiEdit", "NotebookEdit")
COMMAND_TOOLS = ("Bash", "PowerShell", "Monitor")


def shell_of_tool(tool: str) -> str:
    return "powershell" if tool == "PowerShell" else "posix"


def read_event(data: bytes) -> dict[str, Any]:
    """Raises ValueError for anything but an event."""
    # Not strict: a control character in a tool's output must not switch the guards off.
    fields = json.loads(data.decode("utf-8", "replace").removeprefix("\ufeff"), strict=False)
    if not isinstance(fields, dict) or not isinstance(fields.get("hook_event_name"), str):
        raise ValueError("it is not a hook event")
    return fields


class Event:
    """`cwd` and `file` are absolute, and in the system's spelling."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        self.name = text_at(fields, "hook_event_name")
        self.cwd = to_system(text_at(fields, "cwd")) or os.getcwd()
        self.session = text_at(fields, "session_id") or "-"
        self.agent = text_at(fields, "agent_id")
        # A subagent has its parent's session, and a context of its own.
        self.reader = f"{self.session} {self.agent}"
        self.prompt = text_at(fields, "prompt")

        self.tool = text_at(fields, "tool_name")
        if self.tool == "Task":  # Claude Code has both names for this tool
            self.tool = "Agent"
        self.shell = shell_of_tool(self.tool)
        if self.tool == "PowerShell":
            self.tool = "Bash"
        arguments = fields.get("tool_input")
        self.input: dict[str, Any] = arguments if isinstance(arguments, dict) else {}
        self.command = text_at(self.input, "command") if self.tool in COMMAND_TOOLS else ""
        file = text_at(self.input, "file_path") or text_at(self.input, "notebook_path")
        self.file = self.place_of(file) if file.strip("\0") else ""

    def place_of(self, typed: str) -> str:
        """The absolute path for one that the agent or the user gave."""
        return os.path.join(self.cwd, os.path.expanduser(to_system(typed.replace("\0", ""))))

    @property
    def is_task_notice(self) -> bool:
        """Claude Code reports the end of a background task as if the user had typed it."""
        return self.prompt.startswith("<task-notification>")

    @cached_property
    def site(self) -> Site | None:
        return find_site(self.cwd, os.environ.get("CLAUDE_PROJECT_DIR", ""), self.file)

    @cached_property
    def commands(self) -> list[Command]:
        if not self.command:
            return []
        from scarlog.shell.parser import parse

        return parse(self.command, self.cwd, self.shell)

    @cached_property
    def writes(self) -> list[Write]:
        if self.tool in EDITING_TOOLS and self.file:
            from scarlog.agents.claude.writes import write_of_tool

            return [write_of_tool(self.tool, self.file, self.input)]
        writes = []
        for command in self.commands:
            if command.targets:
                from scarlog.agents.command_writes import writes_of_command

                writes += writes_of_command(command)
        return writes
