"""One hook event from Copilot.

Its own hook file gets keys in camel case, and no event's name. Claude Code's settings get that
client's names for events and tools, with Copilot's own arguments and results.
"""

from __future__ import annotations

import os
import re

from scarlog.agents.claude.event import read_shared_fields
from scarlog.agents.event import UNFINISHED, Event, renamed
from scarlog.agents.fields import mapping_in, text_at

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

_KEYS = {
    "sessionId": "session_id",
    "toolName": "tool_name",
    "toolArgs": "tool_input",
    "toolResult": "tool_result",
}
# The first key that an event has gives its name.
_EVENT_BY_KEY = {
    "tool_result": "PostToolUse",
    "error": "PostToolUseFailure",
    "tool_name": "PreToolUse",
    "stopReason": "Stop",
    "source": "SessionStart",
    "prompt": "UserPromptSubmit",
}
_TOOLS = {
    "bash": "Bash",
    "powershell": "Bash",
    "view": "Read",
    "create": "Write",
    "edit": "Edit",
    "str_replace_editor": "Edit",
    "grep": "Grep",
    "rg": "Grep",
    "read_bash": "BashOutput",
    "read_powershell": "BashOutput",
    "read_agent": "TaskOutput",
    "list_bash": "TaskList",
    "list_agents": "TaskList",
}
_EDIT_ARGUMENTS = {
    "path": "file_path",
    "file_text": "content",
    "old_str": "old_string",
    "new_str": "new_string",
}
_EXIT_CODE = r"\n?<[^<>\n]*(?:completed|exited) with exit code (\d{1,9})>\s*$"


def read_event(given: dict[str, Any], event: Event) -> None:
    fields = renamed(given, _KEYS)
    read_shared_fields(fields, event)
    event.name = event.name or next((_EVENT_BY_KEY[k] for k in _EVENT_BY_KEY if k in fields), "")
    event.launch_folder = os.environ.get("COPILOT_PROJECT_DIR", "")
    event.launch_files = ("CLAUDE.md", "AGENTS.md", ".github/copilot-instructions.md")
    event.reaches_person = event.name != "Stop"  # by way of the agent
    event.can_refuse = event.name != "UserPromptSubmit"
    if event.source == "new":
        event.source = "startup"
    if tool := text_at(fields, "tool_name"):
        _read_call(tool, fields.get("tool_input"), event)
    if event.name == "PostToolUse":
        _read_result(mapping_in(fields.get("tool_result")), event)
    else:
        event.printed = text_at(fields, "error")


def _read_call(own_name: str, given: object, event: Event) -> None:
    tool = _TOOLS.get(own_name, own_name)
    arguments = mapping_in(given)
    if tool in ("apply_patch", "Edit") and "path" not in arguments:
        event.set_patch(arguments or given)
        return
    if tool == "Edit" and arguments.get("command") in ("view", "create"):  # one tool for all three
        tool = _TOOLS[str(arguments["command"])]
    if tool in ("Read", "Write", "Edit"):
        arguments = renamed(arguments, _EDIT_ARGUMENTS)
    event.set_call(tool, arguments)
    if own_name == "powershell" or (own_name == "Bash" and os.name == "nt"):
        event.shell = "powershell"


def _read_result(result: dict[str, object], event: Event) -> None:
    event.can_replace_output = True
    text = text_at(result, "textResultForLlm") or text_at(result, "text_result_for_llm")
    if event.command and (ending := re.search(_EXIT_CODE, text)):
        event.set_result(text, int(ending[1]), printed=text[: ending.start()])
    else:
        event.set_result(text)
        event.outcome = UNFINISHED
