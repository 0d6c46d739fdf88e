"""Dates as people type them."""

import re
from datetime import date

_MONTHS = "january february march april may june july august september october november december"
_TIME = r"(?i)(?:,? (?:at )?|T)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[a-z]{3,4})?(?:[+-][\d:]+)?$"
_WEEKDAY = r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "


def read_date(text: str) -> date:
    """Raises ValueError, with a message for the user, when the text is no date or could be two."""
    parts = re.findall(
        r"\d+|[^\W\d_]+", re.sub(_WEEKDAY, "", re.sub(_TIME, "", " ".join(text.split()))).lower()
    )
    parts = [part for part in parts if part not in ("st", "nd", "rd", "th", "of", "年", "月", "日")]
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    found = sorted({day for order in _orders(parts) if (day := _build(*order))})
    if len(found) > 1:
        raise ValueError(f"`{text}` is ambiguous: it could be {found[0]} or {found[1]}")
    if not found:
        raise ValueError(f"`{text}` is not a date")
    return found[0]


def _orders(parts: list[str]) -> list[tuple[str, str, str]]:
    """Each way to read three parts as year, month and day."""
    if len(parts) != 3:
        return []
    first, second, third = parts
    if len(first) == 4 and first.isdecimal():
        return [(first, second, third)]
    if len(third) == 2:
        return [("20" + third, second, first), ("20" + third, first, second)]
    return [(third, second, first), (third, first, second)]


def _build(year: str, month: str, day: str) -> date | None:
    named = [
        str(n)
        for n, name in enumerate(_MONTHS.split(), 1)
        if len(month) >= 3 and name.startswith(month)
    ]
    try:
        return (
            date(int(year), int(named[0] if named else month), int(day)) if len(year) == 4 else None
        )
    except (ValueError, OverflowError):
        return None
