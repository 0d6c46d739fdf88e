"""How records and hints age. Age only ever ranks them: it never deletes one."""

import time
from collections.abc import Mapping

DAY = 86400
WORST_RANK = 3


def noon_of(day: str) -> float:
    """An ISO date as `time.time()` counts, or 0 for no date."""
    try:
        year, month, day_of_month = map(int, day.split("-"))
        return time.mktime((year, month, day_of_month, 12, 0, 0, 0, 0, -1))
    except (ValueError, OverflowError):
        return 0


def idle_days(written: float, used: float, now: float) -> float:
    """The days since something was written or last used. With neither time, it is new."""
    latest = max(written, used) or now
    return max(now - latest, 0) / DAY


def weight(decay: Mapping[str, float], written: float, used: float, now: float) -> float:
    """1 for what is new. It halves with each half-life of idleness, and a recent use adds to it."""
    half_lives = idle_days(written, used, now) / decay["half_life_days"]
    faded = float(max(decay["floor"], 0.5**half_lives))
    if now - used <= decay["recent_days"] * DAY:
        return faded * (1 + decay["recent_boost"])
    return faded


def rank_by_age(idle: float, disuse_days: int) -> int:
    """How many prompts have to match a hint. It takes one more for each period of idleness."""
    return min(1 + int(idle / disuse_days), WORST_RANK)
