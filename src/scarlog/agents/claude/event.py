"""One hook event from Claude Code."""

from __future__ import annotations

import os

from scarlog.agents.event import EDITING_TOOLS, PASSED, UNFINISHED, Event
from scarlog.agents.fields import mapping_in, text_at

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

_EVENTS_WITHOUT_MESSAGES = ("InstructionsLoaded", "PostCompact")
_LOADED_AT_LAUNCH = ("session_start", "include", "compact")


def read_event(fields: dict[str, Any], event: Event) -> None:
    read_shared_fields(fields, event)
    event.launch_folder = os.environ.get("CLAUDE_PROJECT_DIR", "")
    event.launch_files = ("CLAUDE.md", ".claude/CLAUDE.md")
    event.reaches_person = event.name not in _EVENTS_WITHOUT_MESSAGES
    tool = text_at(fields, "tool_name")
    # Claude Code has both names for this tool.
    event.set_call("Agent" if tool == "Task" else tool, mapping_in(fields.get("tool_input")))

    if event.name == "PostToolUse":
        _read_response(fields.get("tool_response"), event)
    elif event.name == "PostToolUseFailure":  # no hook can replace this output
        event.printed = text_at(fields, "error")
        if fields.get("is_interrupt"):
            event.outcome = UNFINISHED
    elif event.name == "PostToolBatch":
        event.failed_edits = _failed_edits(fields.get("tool_calls"))
        event.failed_commands = _failed_commands(fields.get("tool_calls"))
    elif event.name == "InstructionsLoaded":
        event.loaded_file = event.place_of(text_at(fields, "file_path"))
        event.is_loaded_at_launch = text_at(fields, "load_reason") in _LOADED_AT_LAUNCH
    elif event.name == "Stop":
        event.has_background_tasks = bool(fields.get("background_tasks"))
        # Under `claude -p` and the SDK, the reply to a refusal would be printed as the answer.
        event.can_refuse = not os.environ.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk")


def read_shared_fields(fields: dict[str, Any], event: Event) -> None:
    """Other agents have copied these from Claude Code."""
    event.name = text_at(fields, "hook_event_name")
    event.set_folder(text_at(fields, "cwd"))
    event.session = text_at(fields, "session_id") or "-"
    event.agent = text_at(fields, "agent_id")
    event.source = text_at(fields, "source")
    event.prompt = text_at(fields, "prompt")
    event.last_message = text_at(fields, "last_assistant_message")
    event.was_held_up = bool(fields.get("stop_hook_active"))


def _read_response(response: object, event: Event) -> None:
    event.can_replace_output = True
    if text_at(response, "type") not in ("image", "pdf"):
        event.output = response
    if not isinstance(response, dict) or response.get("backgroundTaskId"):
        event.outcome = UNFINISHED
        return
    event.text_before = text_at(response, "originalFile")
    event.printed = f"{text_at(response, 'stdout')}\n{text_at(response, 'stderr')}".strip()
    if response.get("interrupted"):
        event.outcome = UNFINISHED
    # Claude Code sets this field for a harmless code other than 0, such as grep's for no match.
    elif not response.get("returnCodeInterpretation"):
        event.outcome = PASSED


def _failed_commands(calls: object) -> list[tuple[str, str]]:
    failed = []
    for call in calls if isinstance(calls, list) else ():
        output = text_at(call, "tool_response")
        if output.startswith("Exit code "):
            failed.append((text_at(call.get("tool_input"), "command"), output))
    return failed


def _failed_edits(calls: object) -> list[tuple[str, dict[str, object]]]:
    """An Edit whose text is not in the file shows in no other event."""
    failed = []
    for call in calls if isinstance(calls, list) else ():
        tool = text_at(call, "tool_name")
        if tool in EDITING_TOOLS and text_at(call, "tool_response").startswith("<tool_use_error>"):
            failed.append((tool, mapping_in(call.get("tool_input"))))
    return failed
