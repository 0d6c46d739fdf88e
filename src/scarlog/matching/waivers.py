"""The text of a waiver: `scarlog: ignore NAME: why`, in a comment of any language."""

import re

from scarlog.matching.field_text import is_placeholder

WAIVER = re.compile(
    r"scarlog:\s*ignore\s+"
    r"([\w.-]+(?:\s*,\s*[\w.-]+)*)"  # the names
    r"\s*(?::(.*))?",  # the reason
    re.DOTALL,
)
_OPENS_COMMENT = re.compile(r"(?:^|\s)(?:#|--\s|;|%|\*\s|REM\s)|//|/\*|<!--|\{#|\(\*")
_CLOSES_COMMENT = r"(?:-->|\*/\}?|#\}|\*\))\s*$"
_COMMENT_LINE = r"\s*(?:<!--(?!.*-->\s*\S)|#|//|/\*|--\s|;)"
_BLANK_OR_COMMENT_LINE = r"\s*(?:<!--.*-->|#.*|//.*)?\s*"


def waiver_in(line: str) -> tuple[list[str], str] | None:
    """The names that a comment waives and its reason, which is empty if it gives no real one."""
    found = WAIVER.search(line)
    if not found or not _OPENS_COMMENT.search(line, 0, found.start()):
        return None
    names, reason = found.groups(default="")
    names = names.rstrip("-")  # the dashes of a closing `-->`
    reason = re.sub(_CLOSES_COMMENT, "", reason).strip()
    if is_placeholder(reason):
        reason = ""
    return re.split(r"\s*,\s*", names), reason


def covered_line(lines: list[str], first: int, last: int) -> int:
    """The line that a waiver on the lines `first` to `last` is about, all counted from 1.

    That is its own line or, if it stands alone, the next that is neither blank nor a comment.
    """
    if not re.match(_COMMENT_LINE, lines[first - 1]):
        return first
    skipped = re.compile(_BLANK_OR_COMMENT_LINE)
    for index in range(last, len(lines)):
        if not skipped.fullmatch(lines[index]):
            return index + 1
    return last


def waived_lines(lines: list[str], names: tuple[str, ...]) -> set[int]:
    """The lines, counted from 1, on which a waiver with a reason covers one of the names."""
    waived = set()
    for number, line in enumerate(lines, 1):
        if "scarlog:" not in line:
            continue
        waiver = waiver_in(line)
        if waiver is None:
            continue
        waived_names, reason = waiver
        if reason and any(name in waived_names for name in names):
            waived.add(number)
            waived.add(covered_line(lines, number, number))
    return waived
