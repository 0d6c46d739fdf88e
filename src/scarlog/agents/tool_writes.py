"""The files that a tool call would change."""

from __future__ import annotations

import os

from scarlog.agents.fields import text_at
from scarlog.agents.write import Replacement, Write
from scarlog.base.system_text import to_system

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from scarlog.shell.command import Command

_TAKE_A_TARGET_FOLDER = ("cp", "mv", "ln", "install")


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


def writes_of_command(command: Command) -> list[Write]:
    places = []
    for word in command.targets:
        if not word.startswith("-"):
            places += command.expand(word)
    if command.program in _TAKE_A_TARGET_FOLDER and places and os.path.isdir(places[-1]):
        folder = places.pop()
        for word in command.operands[:-1]:
            places.append(os.path.join(folder, to_system(os.path.basename(word))))
    appends = "-a" in command.arguments or any(">>" in sign for sign, _ in command.outputs)
    return [Write(place, command.printed, appends) for place in places]
