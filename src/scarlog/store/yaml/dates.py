"""Dates as people type them."""

import re
from datetime import date

from scarlog.base.text import one_line

_MONTHS = "january february march april may june july august september october november december"
_SHORTEST_MONTH_NAME = 3
_FILLER_WORDS = ("st", "nd", "rd", "th", "of", "年", "月", "日")

_WEEKDAY = r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_TIME = (
    r"(?i)(?:,? (?:at )?|T)"  # what joins it to the date
    r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?"  # 9:30, 09:30:15 or 09:30:15.250
    r" ?(?:[ap]m)?"
    r" ?(?:z|utc|gmt|[a-z]{3,4})?(?:[+-][\d:]+)?$"  # the time zone and its offset
)
_NUMBER_OR_WORD = r"\d+|[^\W\d_]+"


def read_date(text: str) -> date:
    """Raises ValueError, with a message for the user, when the text is no date or could be two."""
    dates = set()
    for year, month, day in _possible_orders(_date_parts(text)):
        if candidate := _valid_date(year, month, day):
            dates.add(candidate)
    if not dates:
        raise ValueError(f"`{text}` is not a date")
    if len(dates) > 1:
        raise ValueError(f"`{text}` is ambiguous: it could be {min(dates)} or {max(dates)}")
    return dates.pop()


def _date_parts(text: str) -> list[str]:
    """The numbers and words of the date itself, without a weekday or a time."""
    text = re.sub(_TIME, "", one_line(text))
    text = re.sub(_WEEKDAY, "", text)
    tokens = re.findall(_NUMBER_OR_WORD, text.lower())
    parts = [token for token in tokens if token not in _FILLER_WORDS]
    if len(parts) == 1 and len(parts[0]) == len("YYYYMMDD"):
        [digits] = parts
        return [digits[:4], digits[4:6], digits[6:]]
    return parts


def _possible_orders(parts: list[str]) -> list[tuple[str, str, str]]:
    """Each way to read three parts as year, month and day."""
    if len(parts) != 3:
        return []
    first, second, third = parts
    if len(first) == 4 and first.isdecimal():
        return [(first, second, third)]
    year = f"20{third}" if len(third) == 2 else third
    return [(year, second, first), (year, first, second)]


def _valid_date(year: str, month: str, day: str) -> date | None:
    if len(year) != 4:
        return None
    try:
        return date(int(year), _month_number(month), int(day))
    except (ValueError, OverflowError):
        return None


def _month_number(month: str) -> int:
    """From a number, a name or the start of a name. Raises ValueError for anything else."""
    if len(month) >= _SHORTEST_MONTH_NAME:
        for number, name in enumerate(_MONTHS.split(), 1):
            if name.startswith(month):
                return number
    return int(month)
