"""One hook event from Gemini CLI."""

from __future__ import annotations

import os
import re

from scarlog.agents.claude.event import read_shared_fields
from scarlog.agents.event import UNFINISHED, Event, renamed
from scarlog.agents.fields import mapping_in, text_at

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

EVENTS = {
    "SessionStart": "SessionStart",
    "BeforeAgent": "UserPromptSubmit",
    "BeforeTool": "PreToolUse",
    "AfterTool": "PostToolUse",
    "AfterAgent": "Stop",
}
_TOOLS = {
    "run_shell_command": "Bash",
    "read_file": "Read",
    "write_file": "Write",
    "replace": "Edit",
    "grep_search": "Grep",
    "read_background_output": "BashOutput",
    "list_background_processes": "TaskList",
    "write_todos": "TodoWrite",
}
_ARGUMENTS = {"allow_multiple": "replace_all", "include_pattern": "glob", "dir_path": "path"}
_EARLIER_CONTEXT = r"(?s)^\s*<hook_context>.*?</hook_context>\s*"
_EXIT_CODE = r"(?m)^Exit Code: (\d{1,9})$"
_FRAME = r"(?m)^(?:</?untrusted_context>|Process Group PGID: .*|Exit Code: \d+)$|\A[^\n]*\nOutput: "


def read_event(fields: dict[str, Any], event: Event) -> None:
    read_shared_fields(fields, event)
    event.name = EVENTS.get(event.name, event.name)
    event.launch_folder = os.environ.get("GEMINI_PROJECT_DIR", "")
    event.launch_files = ("GEMINI.md",)
    event.holds_context_back = True
    event.takes_context = event.name != "PreToolUse"
    event.last_message = text_at(fields, "prompt_response")
    if event.prompt:
        event.prompt = re.sub(_EARLIER_CONTEXT, "", event.prompt)
    if tool := text_at(fields, "tool_name"):
        _read_call(tool, mapping_in(fields.get("tool_input")), event)
    if event.name == "PostToolUse":
        _read_response(mapping_in(fields.get("tool_response")), event)


def _read_call(tool: str, arguments: dict[str, object], event: Event) -> None:
    name = _TOOLS.get(tool, tool.replace("mcp_", "mcp__", 1))
    folder = text_at(arguments, "dir_path") if name == "Bash" else ""
    event.set_call(name, renamed(arguments, _ARGUMENTS), folder)
    if os.name == "nt":
        event.shell = "powershell"


def _read_response(response: dict[str, object], event: Event) -> None:
    event.can_replace_output = True
    content = response.get("llmContent")
    parts = content if isinstance(content, list) else [content]
    text = "\n".join(part if isinstance(part, str) else text_at(part, "text") for part in parts)
    if not event.command:
        event.set_result(text, exit_code=1 if response.get("error") else None)
    elif event.input.get("is_background") or "\nSignal: " in text:
        event.set_result(text)
        event.outcome = UNFINISHED
    else:
        codes = re.findall(_EXIT_CODE, text) or [1 if response.get("error") else 0]
        event.set_result(text, int(codes[-1]), printed=re.sub(_FRAME, "", text).strip())
