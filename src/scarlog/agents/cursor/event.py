"""One hook event from Cursor."""

from __future__ import annotations

import os

from scarlog.agents.claude.event import read_shared_fields
from scarlog.agents.event import UNFINISHED, Event, renamed
from scarlog.agents.fields import mapping_in, text_at
from scarlog.base.system_text import to_system

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

EVENTS = {
    "sessionStart": "SessionStart",
    "beforeSubmitPrompt": "UserPromptSubmit",
    "preToolUse": "PreToolUse",
    "postToolUse": "PostToolUse",
    "postToolUseFailure": "PostToolUseFailure",
    "preCompact": "PostCompact",
    "stop": "Stop",
}
# The arguments of its file tools are not documented, so each usual spelling is read.
_FILE_ARGUMENTS = {"path": "file_path", "target_file": "file_path", "contents": "content"}


def read_event(fields: dict[str, Any], event: Event) -> None:
    read_shared_fields(fields, event)
    event.name = EVENTS.get(event.name, event.name)
    event.session = text_at(fields, "conversation_id") or event.session
    roots = fields.get("workspace_roots")
    root = str(roots[0]) if isinstance(roots, list) and roots else ""
    event.launch_folder = os.environ.get("CURSOR_PROJECT_DIR") or to_system(root)
    event.cwd = to_system(text_at(fields, "cwd")) or event.launch_folder or event.cwd
    event.launch_files = ("AGENTS.md",)
    event.holds_context_back = True
    event.takes_context = event.name in ("SessionStart", "PostToolUse")
    event.reaches_person = event.takes_context  # by way of the agent
    if tool := text_at(fields, "tool_name"):
        _read_call(tool, mapping_in(fields.get("tool_input")), event)

    if event.name == "SessionStart":
        event.source = "startup"
    elif event.name == "PostToolUse":
        _read_output(text_at(fields, "tool_output"), event)
    elif event.name == "PostToolUseFailure":
        event.printed = text_at(fields, "error_message")
        if fields.get("is_interrupt") or fields.get("failure_type") == "permission_denied":
            event.outcome = UNFINISHED
    elif event.name == "Stop":
        is_cut_short = fields.get("status") in ("aborted", "error")
        event.was_held_up = is_cut_short or bool(fields.get("loop_count"))


def _read_call(tool: str, arguments: dict[str, object], event: Event) -> None:
    if tool == "Shell":
        event.set_call("Bash", arguments, folder=text_at(arguments, "working_directory"))
        if os.name == "nt":
            event.shell = "powershell"
    elif tool == "Read":
        event.set_call(tool, renamed(arguments, _FILE_ARGUMENTS))
    elif tool in ("Write", "Delete"):
        is_replacement = "new_string" in arguments or "edits" in arguments
        event.set_call("Edit" if is_replacement else "Write", renamed(arguments, _FILE_ARGUMENTS))
        if not event.file:
            event.set_patch(arguments)
    else:
        event.set_call(tool.replace("MCP:", "mcp__", 1), arguments)


def _read_output(text: str, event: Event) -> None:
    """Only an MCP tool's output can be replaced, so none is."""
    result = mapping_in(text)
    code = result.get("exitCode")
    printed = "\n".join(text_at(result, key) for key in ("stdout", "output", "stderr")).strip()
    event.set_result(printed or text, code if isinstance(code, int) else None)
