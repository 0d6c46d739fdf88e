"""Weekly summaries, which outlive the transcripts. They hold counts by day, and no text."""

import json
import os
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Any

from scarlog.base.errors import NewerFormat
from scarlog.base.files import write_private
from scarlog.base.layout import FORMAT_VERSION
from scarlog.usage.tally import LARGE_CONTEXT, Tally

KINDS = ("input", "output", "cache_creation", "cache_read")
_FIGURES = ("total", *KINDS, "large_context", "started", "without_model", "corrections")
Days = dict[str, dict[str, int]]


def weekly(tally: Tally, folder: str | None) -> list[dict[str, Any]]:
    """Each week's totals, from the transcripts and the summaries in `folder`, which it brings up to date."""
    weeks = (
        {path.stem: _load(path, tally) for path in Path(folder).glob("*.json")} if folder else {}
    )
    for day, counts in _days(tally).items():
        year, number, _ = date.fromisoformat(day).isocalendar()
        days = weeks.setdefault(f"{year}-W{number:02}", {})
        # A day only ever loses tokens when transcripts are deleted, so the larger reading is the more complete.
        if counts["total"] >= days.get(day, {}).get("total", 0):
            days[day] = {name: counts[name] for name in _FIGURES}
    weeks = {week: days for week, days in sorted(weeks.items()) if days}
    try:
        for week, days in weeks.items() if folder else ():
            text = json.dumps({"version": FORMAT_VERSION, "days": days}, sort_keys=True)
            write_private(os.path.join(str(folder), f"{week}.json"), text.encode())
    except OSError as error:
        tally.notes.append(f"the weekly summaries could not be saved in {folder}: {error.strerror}")
    return [
        {"week": week, **{name: sum(counts[name] for counts in days.values()) for name in _FIGURES}}
        for week, days in weeks.items()
    ]


def _days(tally: Tally) -> dict[str, Counter[str]]:
    days: dict[str, Counter[str]] = {}
    for (day, conversation, _), spent in tally.spent.items():
        total, is_large = sum(spent[:4]), tally.conversations[conversation].peak > LARGE_CONTEXT
        counts = {
            **dict(zip(KINDS, spent, strict=False)),
            "total": total,
            "large_context": total * is_large,
        }
        days.setdefault(day, Counter()).update(counts)
    for (day, event), count in tally.events.items():
        days.setdefault(day, Counter())[event] += count
    return days


def _load(path: Path, tally: Tally) -> Days:
    try:
        summary = json.loads(path.read_bytes())
        if summary.get("version", FORMAT_VERSION) > FORMAT_VERSION:
            raise NewerFormat(str(path), summary["version"])
        return {
            day: {name: int(counts.get(name, 0)) for name in _FIGURES}
            for day, counts in summary["days"].items()
        }
    except (ValueError, TypeError, KeyError, AttributeError):
        path.replace(path.with_suffix(".damaged"))
        tally.notes.append(f"{path} was damaged, and has been set aside")
        return {}
