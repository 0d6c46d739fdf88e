"""Gathering all that the report shows."""

import os
from collections import Counter
from datetime import date
from functools import partial
from typing import Any

from scarlog import __version__
from scarlog.app.hooks.activity import records
from scarlog.app.report import charts
from scarlog.app.report.agenda import agenda
from scarlog.app.report.charts import Bar
from scarlog.app.report.history import History
from scarlog.app.report.page_file import with_checksum
from scarlog.core.credentials import redact
from scarlog.core.errors import ScarlogError
from scarlog.core.text import shorten
from scarlog.render.report_page import report_page
from scarlog.store.facts import substitute
from scarlog.store.project import Project

_SOURCES_SHOWN = 10


def report_html(project: Project, today: date, usage: dict[str, Any] | None) -> tuple[str, list[str]]:
    """The page, and what it had to leave out."""
    history, repo = History(project, today), project.repo
    sources = project.instructions.at_launch
    launch = [Bar(file.path, [file.document.bytes]) for file in sources[:_SOURCES_SHOWN]]
    if rest := sources[_SOURCES_SHOWN:]:
        launch.append(Bar(f"{len(rest):,} more", [sum(file.document.bytes for file in rest)]))
    loaded, budget = project.instructions.launch_bytes, project.settings.budget.launch_bytes
    gaps = [f.located for f in project.all_faults() if f.check == "unreadable"]
    actions: Counter[tuple[str, str]] = Counter()
    try:
        actions.update((record.subject, record.action) for record in records(repo) if record.guard == "enforce")
    except ScarlogError as error:
        gaps.append(error.message)
    unit, columns = charts.over_time(history)
    values = {
        "name": os.path.basename(repo.root),
        "version": __version__,
        "commit": (repo.commit_id("HEAD") or "")[:8],
        "history": history,
        "agenda": list(agenda(history, loaded, budget)),
        "unit": unit,
        "columns": columns,
        "mechanisms": charts.mechanisms(history),
        "hot_files": charts.hot_files(history),
        "effects": sorted(history.effects, key=lambda effect: (-len(effect.after), -len(effect.before))),
        "areas": project.areas,
        "rules": project.rules,
        "actions": actions,
        "launch": launch,
        "loaded": loaded,
        "budget": budget,
        "usage": usage,
        "gaps": gaps,
        "pinned": sum(bool(event.defect.tests) for event in history.events),
        "Bar": Bar,
        "dots": partial(charts.dots, history),
        "position": partial(charts.position, history),
        "sentence": lambda rule: substitute(rule.sentence, project.facts),
        "headline": lambda defect: shorten(redact(defect.summary or defect.id), 140),
    }
    return with_checksum(report_page(values)), gaps
