"""The day on which something happened, on the user's clock and in UTC."""

from datetime import UTC, datetime
from typing import NamedTuple


class Day(NamedTuple):
    """Both are `YYYY-MM-DD`."""

    local: str  # the one that is shown
    utc: str  # the one that is saved, since the user's time zone may change


def day_at(moment: datetime) -> Day:
    local = moment.astimezone()
    return Day(local.date().isoformat(), local.astimezone(UTC).date().isoformat())


def day_of(stamp: object) -> Day | None:
    """None for anything but a time in ISO 8601. One without a zone is local."""
    try:
        return day_at(datetime.fromisoformat(str(stamp)))
    except (ValueError, OverflowError, OSError):
        return None
