"""The day of an entry or a lesson."""

from scarlog.base.lazy_regex import LazyRegex

_DAY = LazyRegex(r"\d{4}-\d\d-\d\d")


def day_of_record(date: str, record_id: str) -> str:
    """Its `date`, or else the date that its file name starts with. Empty if it has neither."""
    if date:
        return date
    start = _DAY.match(record_id)
    return start[0] if start else ""
