"""One event from our plugin, `plugin.js`."""

from __future__ import annotations

from scarlog.agents.claude.event import read_shared_fields
from scarlog.agents.event import Event, renamed
from scarlog.agents.fields import mapping_in, text_at

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

_TOOLS = {
    "bash": "Bash",
    "read": "Read",
    "write": "Write",
    "edit": "Edit",
    "grep": "Grep",
    "todowrite": "TodoWrite",
}
_ARGUMENTS = {
    "filePath": "file_path",
    "oldString": "old_string",
    "newString": "new_string",
    "replaceAll": "replace_all",
    "include": "glob",
}


def read_event(fields: dict[str, Any], event: Event) -> None:
    read_shared_fields(fields, event)
    event.launch_folder = event.cwd
    event.launch_files = ("AGENTS.md",)
    event.holds_context_back = True
    event.takes_context = event.name != "PreToolUse"
    event.can_refuse = event.name != "Stop"  # a plugin hears of it only afterwards
    tool = text_at(fields, "tool")
    arguments = mapping_in(fields.get("args"))
    if "patch" not in tool or not event.set_patch(arguments):
        folder = text_at(arguments, "workdir")
        event.set_call(_TOOLS.get(tool, tool), renamed(arguments, _ARGUMENTS), folder)
    if event.name == "PostToolUse":
        event.can_replace_output = True
        code = fields.get("exit")
        event.set_result(text_at(fields, "output"), code if isinstance(code, int) else None)
