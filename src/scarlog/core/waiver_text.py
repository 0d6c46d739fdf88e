"""The text of a waiver: `scarlog: ignore NAME: why`, in a comment of any language."""

import re

from scarlog.core.entry_text import is_placeholder

WAIVER = re.compile(r"scarlog:\s*ignore\s+([\w.-]+(?:\s*,\s*[\w.-]+)*)\s*(?::(.*))?", re.DOTALL)
_OPENS_COMMENT = re.compile(r"(?:^|\s)(?:#|--\s|;|%|\*\s|REM\s)|//|/\*|<!--|\{#|\(\*")


def waiver_in(line: str) -> tuple[list[str], str] | None:
    """The names that a comment waives and its reason, which is empty if it gives no real one."""
    found = WAIVER.search(line)
    if not found or not _OPENS_COMMENT.search(line, 0, found.start()):
        return None
    reason = re.sub(r"(?:-->|\*/\}?|#\}|\*\))\s*$", "", found.group(2) or "").strip()
    return re.split(r"\s*,\s*", found.group(1).rstrip("-")), "" if is_placeholder(reason) else reason
