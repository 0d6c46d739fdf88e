"""The files that a patch in the format of `apply_patch` would change."""

import re
from collections.abc import Callable, Iterator

from scarlog.agents.write import Replacement, Write

_FILE_HEADER = r"(?m)^[ \t]*\*\*\* (Add|Update|Delete) File:(.*)$"
_MOVE = r"(?m)^\*\*\* Move to:(.*)$"
_HUNK_HEADER = r"(?m)^@@.*$"
_BLANKS = " \t"


def writes_of_patch(patch: str, place_of: Callable[[str], str]) -> list[Write]:
    _, *parts = re.split(_FILE_HEADER, patch.replace("\r\n", "\n"))
    writes = []
    for action, path, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        place = place_of(path.strip(_BLANKS))
        if action == "Add":
            writes.append(Write(place, _side(body, "+") + "\n"))
        elif action == "Delete":
            writes.append(Write(place))
        elif move := re.search(_MOVE, body):
            hunks = [Replacement("", "", False), *_hunks(body)]
            new_place = place_of(move[1].strip(_BLANKS))
            writes += [Write(new_place, replacements=hunks, source=place), Write(place)]
        else:
            writes.append(
                Write(place, replacements=[*_hunks(body)] or [Replacement("", "", False)])
            )
    return writes


def _hunks(body: str) -> Iterator[Replacement]:
    for hunk in re.split(_HUNK_HEADER, body):
        old = _side(hunk, " -")
        new = _side(hunk, " +")
        if old != new:
            yield Replacement(old, new, everywhere=False, added=_side(hunk, "+"))


def _side(hunk: str, signs: str) -> str:
    """The lines that start with one of the signs. A blank line is one of context."""
    lines = [line or " " for line in hunk.strip("\n").split("\n")]
    return "\n".join(line[1:] for line in lines if line[0] in signs)
