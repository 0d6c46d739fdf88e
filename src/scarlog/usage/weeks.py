"""Weekly summaries, which outlive the transcripts. They hold counts by day, and no text.

They are kept by the day in UTC, so that a change of time zone counts nothing twice. Each such day
says how its counts fell on the user's own days.
"""

import contextlib
import json
import os
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path
from typing import Any

from scarlog.base.errors import NewerFormat
from scarlog.base.files import write_private
from scarlog.base.layout import FORMAT_VERSION
from scarlog.usage.tally import LARGE_CONTEXT, TOKEN_KINDS, Tally

_FIGURES = ("total", *TOKEN_KINDS, "large_context", "started", "without_model", "corrections")

_Parts = dict[str, Counter[str]]  # of one day in UTC: the figures, by the user's own day


def weekly_totals(tally: Tally, folder: str | None) -> list[dict[str, Any]]:
    """Each week's totals, from the tally and from the summaries in `folder`, which it updates."""
    days: dict[str, _Parts] = {}
    if folder:
        for path in Path(folder).glob("*.json"):
            days.update(_load_week(path, tally.notes))
    for day, parts in _parts_by_day(tally).items():
        # A day only loses tokens when transcripts are deleted, so the larger count is the fuller.
        if _sum_of(parts)["total"] >= _sum_of(days.get(day, {}))["total"]:
            days[day] = parts
    if folder:
        _save_weeks(days, folder, tally.notes)
    weeks: dict[str, Counter[str]] = defaultdict(Counter)
    for parts in days.values():
        for local_day, counts in parts.items():
            weeks[_week_of(local_day)].update(counts)
    return [{"week": name, **_figures_in(weeks[name])} for name in sorted(weeks)]


def _week_of(day: str) -> str:
    calendar = date.fromisoformat(day).isocalendar()
    return f"{calendar.year}-W{calendar.week:02}"


def _parts_by_day(tally: Tally) -> dict[str, _Parts]:
    days: dict[str, _Parts] = defaultdict(lambda: defaultdict(Counter))
    for (day, conversation, _model), spent in tally.spent.items():
        counts = days[day.utc][day.local]
        counts.update(spent.tokens())
        counts["total"] += spent.total
        if tally.conversations[conversation].peak > LARGE_CONTEXT:
            counts["large_context"] += spent.total
    for (day, event), count in tally.events.items():
        days[day.utc][day.local][event] += count
    return days


def _figures_in(counts: dict[str, int]) -> dict[str, int]:
    return {figure: int(counts.get(figure, 0)) for figure in _FIGURES}


def _sum_of(parts: _Parts) -> dict[str, int]:
    return {figure: sum(counts[figure] for counts in parts.values()) for figure in _FIGURES}


def _load_week(path: Path, notes: list[str]) -> dict[str, _Parts]:
    try:
        summary = json.loads(path.read_bytes())
        if summary.get("version", FORMAT_VERSION) > FORMAT_VERSION:
            raise NewerFormat(str(path), summary["version"])
        return {_checked(day): _stored_parts(day, row) for day, row in summary["days"].items()}
    except (ValueError, TypeError, KeyError, AttributeError):
        with contextlib.suppress(OSError):  # it is read-only, and the next run tries again
            path.replace(path.with_suffix(".damaged"))
        notes.append(f"{path} was damaged, and has been set aside")
        return {}


def _stored_parts(day: str, row: dict[str, Any]) -> _Parts:
    """Without `local`, all of it fell on the day itself."""
    parts = row.get("local") or {day: row}
    return {_checked(name): Counter(_figures_in(counts)) for name, counts in parts.items()}


def _checked(day: str) -> str:
    """Raises ValueError."""
    return date.fromisoformat(day).isoformat()


def _save_weeks(days: dict[str, _Parts], folder: str, notes: list[str]) -> None:
    weeks: dict[str, dict[str, object]] = defaultdict(dict)
    for day, parts in days.items():
        row: dict[str, object] = {**_sum_of(parts)}
        if list(parts) != [day]:
            row["local"] = {name: _figures_in(counts) for name, counts in parts.items()}
        weeks[_week_of(day)][day] = row
    try:
        for name, week in weeks.items():
            text = json.dumps({"version": FORMAT_VERSION, "days": week}, sort_keys=True)
            write_private(os.path.join(folder, f"{name}.json"), text.encode())
    except OSError as error:
        notes.append(f"the weekly summaries could not be saved in {folder}: {error.strerror}")
