"""How much a record counts now. Decay ranks, and never deletes. Hooks use this module too."""

from __future__ import annotations

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

DAY = 86400
# The kinds of mark in the local state that count a record's use. Their key is its id.
USED, SUCCESS, FAILURE = "record used", "record success", "record failure"


def moment(day: str) -> float:
    """Noon of the ISO date with which a text starts, or 0."""
    try:
        return (
            time.mktime((int(day[:4]), int(day[5:7]), int(day[8:10]), 12, 0, 0, 0, 0, -1))
            if day[4] == "-"
            else 0
        )
    except (ValueError, IndexError, OverflowError):
        return 0


def weight(decay: Mapping[str, float], written: float, used: float, now: float) -> float:
    """It halves with each half-life since the record was written or last used. One with neither time keeps 1."""
    idle = max(now - (max(written, used) or now), 0) / DAY
    boost = decay["recent_boost"] if now - used <= decay["recent_days"] * DAY else 0
    return float(max(decay["floor"], 0.5 ** (idle / decay["half_life_days"])) * (1 + boost))


def confidence(stated: float, successes: int, failures: int) -> float:
    """The share of successes, where the stated confidence counts as two trials."""
    return (2 * stated + successes) / (2 + successes + failures)
