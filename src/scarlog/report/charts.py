"""The numbers behind the report's charts."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from scarlog.report.timeline import Effect, Event, History

_MOST_COLUMNS, _FEWEST_WEEKS = 60, 8
_ROWS = 10
_DOT_STEPS = 50


class Bar(NamedTuple):
    label: str
    parts: list[int]  # stacked
    note: str = ""

    @property
    def total(self) -> int:
        return sum(self.parts)


class Dot(NamedTuple):
    at: float  # percent along the log's time
    defects: int
    after: bool


def over_time(history: History) -> tuple[str, list[Bar]]:
    """One column for each week, or month or year where there would be too many. Quiet periods are shown too."""
    end = max([history.today, *(event.day for event in history.events[-1:])])
    start = min(history.start, end - timedelta(weeks=_FEWEST_WEEKS - 1))
    days = (end - start).days
    unit = "week" if days < 7 * _MOST_COLUMNS else "month" if days < 30 * _MOST_COLUMNS else "year"
    # A mistyped year gets a column, but not one for every year on the way to it.
    known = {event.day for event in history.events}
    known |= {
        history.today - timedelta(back)
        for back in range(min((history.today - start).days, 7300) + 1)
    }
    periods: dict[date, list[Event]] = {_period(day, unit): [] for day in sorted(known)}
    for event in history.events:
        periods[_period(event.day, unit)].append(event)
    shape = {"week": "{0.day} {0:%b}", "month": "{0:%b %Y}", "year": "{0.year}"}[unit]
    return unit, [Bar(shape.format(day), history.kinds(events)) for day, events in periods.items()]


def _period(day: date, unit: str) -> date:
    if unit == "week":
        return day - timedelta(day.weekday())
    return day.replace(day=1, month=day.month if unit == "month" else 1)


def mechanisms(history: History) -> list[Bar]:
    ranked = sorted(history.by_mechanism.items(), key=lambda item: (-len(item[1]), item[0]))[:_ROWS]
    return [
        Bar(name, history.kinds(events), "" if name in history.ruled else "no rule")
        for name, events in ranked
    ]


def hot_files(history: History) -> list[Bar]:
    files: dict[str, list[Event]] = {}
    for event in history.events:
        for path in event.defect.files:
            files.setdefault(path, []).append(event)
    ranked = sorted(files.items(), key=lambda item: (-len(item[1]), item[0]))[:_ROWS]
    return [Bar(path, history.kinds(events)) for path, events in ranked]


def position(history: History, day: date) -> float:
    share = (day - history.start).days / max((history.today - history.start).days, 1)
    return round(100 * min(max(share, 0), 1), 1)


def dots(history: History, effect: Effect) -> list[Dot]:
    """Defects that would overlap become one larger dot, which stays on its own side of the rule."""
    step, line, found = 100 / _DOT_STEPS, position(history, effect.written), []
    for events, after in ((effect.before, False), (effect.after, True)):
        spots = Counter(round(position(history, event.day) / step) * step for event in events)
        found += [
            Dot((max if after else min)(at, line), count, after)
            for at, count in sorted(spots.items())
        ]
    return found
