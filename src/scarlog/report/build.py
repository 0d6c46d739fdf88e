"""Gathering all that the report shows."""

import os
from collections import Counter
from datetime import date
from functools import partial
from typing import Any

from scarlog import __version__
from scarlog.base.errors import ScarlogError
from scarlog.base.system_text import from_system
from scarlog.base.text import shorten
from scarlog.credentials.scan import redact
from scarlog.inbox.hook_log import log_lines
from scarlog.report import charts
from scarlog.report.agenda import agenda
from scarlog.report.charts import Bar
from scarlog.report.page import report_page
from scarlog.report.page_file import with_checksum
from scarlog.report.timeline import History
from scarlog.store.project import Project

_SOURCES_SHOWN = 10


def report_html(
    project: Project, today: date, usage: dict[str, Any] | None
) -> tuple[str, list[str]]:
    """The page, and what it had to leave out."""
    history, repo = History(project, today), project.repo
    sources = project.instructions.at_launch
    launch = [Bar(file.path, [file.document.bytes]) for file in sources[:_SOURCES_SHOWN]]
    if rest := sources[_SOURCES_SHOWN:]:
        launch.append(Bar(f"{len(rest):,} more", [sum(file.document.bytes for file in rest)]))
    loaded, budget = project.instructions.launch_bytes, project.settings.budget.launch_bytes
    faults = project.record_faults + project.instructions.faults
    gaps = [fault.located for fault in faults if fault.check == "unreadable"]
    actions: Counter[tuple[str, str]] = Counter()
    try:
        actions.update(
            (record.subject, record.action)
            for record in log_lines(repo)
            if record.guard == "enforce"
        )
    except ScarlogError as error:
        gaps.append(error.message)
    unit, columns = charts.over_time(history)
    values = {
        "name": from_system(os.path.basename(repo.root)),
        "version": __version__,
        "commit": (repo.commit_id("HEAD") or "")[:8],
        "history": history,
        "agenda": list(agenda(history, loaded, budget)),
        "unit": unit,
        "columns": columns,
        "mechanisms": charts.mechanisms(history),
        "hot_files": charts.hot_files(history),
        "effects": sorted(
            history.effects, key=lambda effect: (-len(effect.after), -len(effect.before))
        ),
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
        "headline": lambda defect: shorten(redact(defect.summary or defect.id), 140),
    }
    return with_checksum(report_page(values)), gaps
