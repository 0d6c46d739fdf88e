"""The numbers behind the report's charts."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from scarlog.report.timeline import MONTH, DatedDefect, Effect, Timeline
from scarlog.store.project import Project

_MOST_COLUMNS = 60
_FEWEST_WEEKS = 8
_MOST_DAYS_BACK = 20 * 365  # for columns that have no defect
_LABEL_FORMATS = {"week": "{0.day} {0:%b}", "month": "{0:%b %Y}", "year": "{0.year}"}
_ROWS = 10
_DOT_SPACING = 2.0  # percent


class Bar(NamedTuple):
    label: str
    parts: list[int]  # stacked
    note: str = ""

    @property
    def total(self) -> int:
        return sum(self.parts)


class Dot(NamedTuple):
    at: float  # percent along the timeline
    defects: int
    after: bool


def time_unit(timeline: Timeline) -> str:
    """What one column stands for: a week, or a month or a year where there would be too many."""
    start, end = _time_span(timeline)
    days = (end - start).days
    if days < 7 * _MOST_COLUMNS:
        return "week"
    if days < MONTH * _MOST_COLUMNS:
        return "month"
    return "year"


def over_time(timeline: Timeline, unit: str) -> list[Bar]:
    """One column for each period, also for one without defects."""
    start, _end = _time_span(timeline)
    # A mistyped year gets a column, but not one for every year on the way to it.
    days = {event.day for event in timeline.events}
    days_back = min((timeline.today - start).days, _MOST_DAYS_BACK)
    days.update(timeline.today - timedelta(back) for back in range(days_back + 1))
    periods: dict[date, list[DatedDefect]] = {_period_start(day, unit): [] for day in sorted(days)}
    for event in timeline.events:
        periods[_period_start(event.day, unit)].append(event)
    bars = []
    for day, events in periods.items():
        bars.append(Bar(_LABEL_FORMATS[unit].format(day), timeline.counts_by_kind(events)))
    return bars


def _time_span(timeline: Timeline) -> tuple[date, date]:
    end = timeline.today
    if timeline.events:
        end = max(end, timeline.events[-1].day)
    start = min(timeline.start, end - timedelta(weeks=_FEWEST_WEEKS - 1))
    return start, end


def _period_start(day: date, unit: str) -> date:
    if unit == "week":
        return day - timedelta(day.weekday())
    if unit == "month":
        return day.replace(day=1)
    return day.replace(month=1, day=1)


def mechanisms(timeline: Timeline) -> list[Bar]:
    bars = []
    for bar in _longest_bars(timeline, timeline.by_mechanism):
        note = "" if bar.label in timeline.mechanisms_with_rule else "no rule"
        bars.append(bar._replace(note=note))
    return bars


def hot_files(timeline: Timeline) -> list[Bar]:
    by_file: dict[str, list[DatedDefect]] = {}
    for event in timeline.events:
        for path in event.defect.files:
            by_file.setdefault(path, []).append(event)
    return _longest_bars(timeline, by_file)


def _longest_bars(timeline: Timeline, groups: dict[str, list[DatedDefect]]) -> list[Bar]:
    labels = sorted(groups, key=lambda label: (-len(groups[label]), label))
    return [Bar(label, timeline.counts_by_kind(groups[label])) for label in labels[:_ROWS]]


def launch_files(project: Project) -> list[Bar]:
    files = project.instructions.at_launch
    bars = [Bar(file.path, [file.document.bytes]) for file in files[:_ROWS]]
    if rest := files[_ROWS:]:
        size = sum(file.document.bytes for file in rest)
        bars.append(Bar(f"{len(rest):,} more", [size]))
    return bars


def position(timeline: Timeline, day: date) -> float:
    """How far a day is along the timeline, in percent."""
    length = max((timeline.today - timeline.start).days, 1)
    share = (day - timeline.start).days / length
    return round(100 * min(max(share, 0), 1), 1)


def dots(timeline: Timeline, effect: Effect) -> list[Dot]:
    """Defects that would overlap become one larger dot, which stays on its own side of the rule."""
    rule_line = position(timeline, effect.written)
    found = []
    for at, count in _counts_by_position(timeline, effect.before):
        found.append(Dot(min(at, rule_line), count, after=False))
    for at, count in _counts_by_position(timeline, effect.after):
        found.append(Dot(max(at, rule_line), count, after=True))
    return found


def _counts_by_position(timeline: Timeline, events: list[DatedDefect]) -> list[tuple[float, int]]:
    counts: Counter[float] = Counter()
    for event in events:
        steps = round(position(timeline, event.day) / _DOT_SPACING)
        counts[steps * _DOT_SPACING] += 1
    return sorted(counts.items())
