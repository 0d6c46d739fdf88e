"""Weekly summaries, which outlive the transcripts. They hold counts by day, and no text."""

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

_Week = dict[str, dict[str, int]]  # by day: the figures


def weekly_totals(tally: Tally, folder: str | None) -> list[dict[str, Any]]:
    """Each week's totals, from the tally and from the summaries in `folder`, which it updates."""
    weeks: dict[str, _Week] = {}
    if folder:
        for path in Path(folder).glob("*.json"):
            weeks[path.stem] = _load_week(path, tally.notes)
    for day, counts in _counts_by_day(tally).items():
        week = weeks.setdefault(_week_of(day), {})
        saved_total = week[day]["total"] if day in week else 0
        # A day only loses tokens when transcripts are deleted, so the larger count is the fuller.
        if counts["total"] >= saved_total:
            week[day] = {figure: counts[figure] for figure in _FIGURES}
    weeks = {name: week for name, week in sorted(weeks.items()) if week}
    if folder:
        _save_weeks(weeks, folder, tally.notes)
    return [_totals(name, week) for name, week in weeks.items()]


def _week_of(day: str) -> str:
    calendar = date.fromisoformat(day).isocalendar()
    return f"{calendar.year}-W{calendar.week:02}"


def _counts_by_day(tally: Tally) -> dict[str, Counter[str]]:
    days: dict[str, Counter[str]] = defaultdict(Counter)
    for (day, conversation, _model), spent in tally.spent.items():
        days[day].update(spent.tokens())
        days[day]["total"] += spent.total
        if tally.conversations[conversation].peak > LARGE_CONTEXT:
            days[day]["large_context"] += spent.total
    for (day, event), count in tally.events.items():
        days[day][event] += count
    return days


def _totals(name: str, week: _Week) -> dict[str, Any]:
    row: dict[str, Any] = {"week": name}
    for figure in _FIGURES:
        row[figure] = sum(counts[figure] for counts in week.values())
    return row


def _load_week(path: Path, notes: list[str]) -> _Week:
    try:
        summary = json.loads(path.read_bytes())
        if summary.get("version", FORMAT_VERSION) > FORMAT_VERSION:
            raise NewerFormat(str(path), summary["version"])
        week = {}
        for day, counts in summary["days"].items():
            week[day] = {figure: int(counts.get(figure, 0)) for figure in _FIGURES}
        return week
    except (ValueError, TypeError, KeyError, AttributeError):
        path.replace(path.with_suffix(".damaged"))
        notes.append(f"{path} was damaged, and has been set aside")
        return {}


def _save_weeks(weeks: dict[str, _Week], folder: str, notes: list[str]) -> None:
    try:
        for name, week in weeks.items():
            text = json.dumps({"version": FORMAT_VERSION, "days": week}, sort_keys=True)
            write_private(os.path.join(folder, f"{name}.json"), text.encode())
    except OSError as error:
        notes.append(f"the weekly summaries could not be saved in {folder}: {error.strerror}")
