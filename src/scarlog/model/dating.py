"""The day of an entry or a lesson."""

import re


def day_of_record(date: str, record_id: str) -> str:
    """Its `date`, or else the date that its file name starts with. Empty if it has neither."""
    if date:
        return date
    start = re.match(r"\d{4}-\d\d-\d\d", record_id)
    return start[0] if start else ""
