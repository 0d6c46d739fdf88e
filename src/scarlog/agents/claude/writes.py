"""What a tool call would do to files, worked out before it runs."""

from __future__ import annotations

import os
from collections import Counter
from functools import cached_property

from scarlog.agents.claude.event import Event, text_at

_READ_LIMIT = 8 * 1024 * 1024


class Write:
    """One file that would change. `edits` are as the Edit tool has them; a plain text replaces or is appended."""

    def __init__(
        self, place: str, text: str = "", append: bool = False, edits: list[object] | None = None
    ) -> None:
        self.place, self._text, self._append, self._edits = place, text, append, edits or []

    @cached_property
    def before(self) -> str:
        try:
            if not os.path.isfile(self.place):  # opening a pipe would wait for ever
                return ""
            with open(self.place, "rb") as stream:
                return stream.read(_READ_LIMIT).decode("utf-8", "replace").replace("\r\n", "\n")
        except OSError:
            return ""

    @cached_property
    def after(self) -> str:
        """As far as it can be told: empty for `rm` or `sed -i`."""
        text = self.before if self._edits or self._append else ""
        for edit in self._edits:
            old, new = (
                text_at(edit, key).replace("\r\n", "\n") for key in ("old_string", "new_string")
            )
            every = isinstance(edit, dict) and edit.get("replace_all") is True
            text = (
                text.replace(old, new, -1 if every else 1)
                if old and old in text
                else f"{text}\n{new}"
            )
        return text + self._text.replace("\r\n", "\n")

    @cached_property
    def lines(self) -> list[str]:
        return self.after.split("\n")

    @cached_property
    def added(self) -> dict[int, str]:
        """The lines that the file does not have yet, whole, by their number."""
        spare, added = Counter(self.before.split("\n")), {}
        for number, line in enumerate(self.lines, 1):
            if spare.get(line):
                spare[line] -= 1
            else:
                added[number] = line
        return added


def writes_of(call: Event) -> list[Write]:
    if call.command:
        writes = []
        for command in call.commands:
            appends = any(">>" in sign for sign, _ in command.outputs) or "-a" in command.arguments
            places = [
                place
                for word in command.targets
                if word[:1] != "-"
                for place in command.expand(word)
            ]
            if (
                command.program in ("cp", "mv", "ln", "install")
                and places
                and os.path.isdir(places[-1])
            ):
                folder = places.pop()
                places += [
                    os.path.join(folder, os.path.basename(word)) for word in command.operands[:-1]
                ]
            writes += [Write(place, command.printed, appends) for place in places]
        return writes
    if not call.file:
        return []
    if call.tool in ("Write", "NotebookEdit"):
        return [
            Write(call.file, text_at(call.input, "content") or text_at(call.input, "new_source"))
        ]
    edits = call.input.get("edits")
    return [Write(call.file, edits=edits if isinstance(edits, list) else [call.input])]
