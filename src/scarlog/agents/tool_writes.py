"""The files that a tool call would change."""

from __future__ import annotations

from scarlog.agents.fields import text_at
from scarlog.agents.write import Replacement, Write

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any


def write_of_tool(tool: str, place: str, arguments: Mapping[str, Any]) -> Write:
    if tool in ("Write", "NotebookEdit"):
        return Write(place, text_at(arguments, "content") or text_at(arguments, "new_source"))
    edits = arguments.get("edits")  # MultiEdit has several
    if not isinstance(edits, list):
        edits = [arguments]
    return Write(place, replacements=list(map(_replacement, edits)))


def _replacement(edit: object) -> Replacement:
    everywhere = isinstance(edit, dict) and edit.get("replace_all") is True
    return Replacement(text_at(edit, "old_string"), text_at(edit, "new_string"), everywhere)
