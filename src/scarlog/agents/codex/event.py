"""One hook event from Codex. It gives no exit code, and has no tool that reads a file."""

from __future__ import annotations

from scarlog.agents.claude.event import read_shared_fields
from scarlog.agents.event import Event
from scarlog.agents.fields import mapping_in, text_at
from scarlog.base.system_text import to_system

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

_TRANSCRIPT_HEAD = 2000  # bytes


def read_event(fields: dict[str, Any], event: Event) -> None:
    read_shared_fields(fields, event)
    event.launch_files = ("AGENTS.md",)
    event.launch_folder = event.cwd
    tool = text_at(fields, "tool_name")
    arguments = mapping_in(fields.get("tool_input"))
    if tool != "apply_patch" or not event.set_patch(arguments):
        event.set_call(tool, arguments, folder=text_at(arguments, "workdir"))
    if event.name == "PostToolUse":
        event.can_replace_output = True
        response = fields.get("tool_response")
        event.set_result(response if isinstance(response, str) else _text_of_data(response))
    elif event.name == "Stop":
        event.can_refuse = not _is_exec(text_at(fields, "transcript_path"))


def _text_of_data(response: object) -> str:
    """An MCP tool answers with an object."""
    import json

    return "" if response is None else json.dumps(response, ensure_ascii=False)


def _is_exec(transcript: str) -> bool:
    """Under `codex exec`, the reply to a refusal would be printed as the answer."""
    try:
        with open(to_system(transcript), "rb") as stream:
            return b'"source":"exec"' in stream.read(_TRANSCRIPT_HEAD)
    except (OSError, ValueError):
        return False
