"""The text of a waiver: `scarlog: ignore NAME: why`, in a comment of any language."""

import re

from scarlog.matching.field_text import is_placeholder

WAIVER = re.compile(r"scarlog:\s*ignore\s+([\w.-]+(?:\s*,\s*[\w.-]+)*)\s*(?::(.*))?", re.DOTALL)
_OPENS_COMMENT = re.compile(r"(?:^|\s)(?:#|--\s|;|%|\*\s|REM\s)|//|/\*|<!--|\{#|\(\*")


def waiver_in(line: str) -> tuple[list[str], str] | None:
    """The names that a comment waives and its reason, which is empty if it gives no real one."""
    found = WAIVER.search(line)
    if not found or not _OPENS_COMMENT.search(line, 0, found.start()):
        return None
    reason = re.sub(r"(?:-->|\*/\}?|#\}|\*\))\s*$", "", found.group(2) or "").strip()
    return re.split(r"\s*,\s*", found.group(1).rstrip("-")), "" if is_placeholder(
        reason
    ) else reason


def covered_line(lines: list[str], line: int, last: int) -> int:
    """The line that a waiver on the lines `line` to `last` is about: its own, or the next if it stands alone."""
    if not re.match(r"\s*(?:<!--(?!.*-->\s*\S)|#|//|/\*|--\s|;)", lines[line - 1]):
        return line
    skipped = re.compile(r"\s*(?:<!--.*-->|#.*|//.*)?\s*")
    return next((n + 1 for n in range(last, len(lines)) if not skipped.fullmatch(lines[n])), last)


def waived_lines(lines: list[str], names: tuple[str, ...]) -> set[int]:
    """The lines of a source file, counted from 1, on which a waiver with a reason covers one of the names."""
    waivers = [
        (number, waiver_in(line)) for number, line in enumerate(lines, 1) if "scarlog:" in line
    ]
    numbers = [
        number
        for number, waiver in waivers
        if waiver and waiver[1] and not set(names).isdisjoint(waiver[0])
    ]
    return {*numbers, *(covered_line(lines, number, number) for number in numbers)}
