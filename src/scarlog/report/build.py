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
from scarlog.history.index import history_of
from scarlog.history.overview import Overview
from scarlog.history.records import Progress
from scarlog.inbox.hook_log import log_lines
from scarlog.model.defects import Defect
from scarlog.report import charts
from scarlog.report.agenda import agenda
from scarlog.report.excuses import excuses_in
from scarlog.report.page import report_page
from scarlog.report.page_file import with_checksum
from scarlog.report.timeline import Effect, Timeline
from scarlog.store.project import Project

_COMMIT_ID_LENGTH = 8
_HEADLINE_LENGTH = 140


def report_html(
    project: Project, today: date, usage: dict[str, Any] | None, progress: Progress
) -> tuple[str, list[str]]:
    """The page, and what it had to leave out."""
    repo = project.repo
    timeline = Timeline(project, today)
    launch_bytes = project.instructions.launch_bytes
    budget = project.settings.budget.launch_bytes
    unit = charts.time_unit(timeline)

    faults = project.record_faults + project.instructions.faults
    gaps = [fault.located for fault in faults if fault.check == "unreadable"]
    actions: Counter[tuple[str, str]] = Counter()  # by rule, and what the hook did
    try:
        for line in log_lines(repo):
            if line.guard == "enforce":
                actions[line.subject, line.action] += 1
    except ScarlogError as error:
        gaps.append(error.message)

    overview = Overview(project, history_of(project, progress))
    gaps += overview.history.gaps
    excuses = excuses_in(project, today)
    values = {
        "name": from_system(os.path.basename(repo.root)),
        "version": __version__,
        "commit": (repo.commit_id("HEAD") or "")[:_COMMIT_ID_LENGTH],
        "timeline": timeline,
        "agenda": agenda(timeline, overview, excuses, launch_bytes, budget),
        "overview": overview,
        "excuses": excuses,
        "unit": unit,
        "columns": charts.over_time(timeline, unit),
        "mechanisms": charts.mechanisms(timeline),
        "hot_files": charts.hot_files(timeline),
        "effects": sorted(timeline.effects, key=_most_defects_first),
        "areas": project.areas,
        "rules": project.rules,
        "actions": actions,
        "launch": charts.launch_files(project),
        "loaded": launch_bytes,
        "budget": budget,
        "usage": usage,
        "gaps": gaps,
        "pinned": sum(1 for event in timeline.events if event.defect.tests),
        "Bar": charts.Bar,
        "dots": partial(charts.dots, timeline),
        "position": partial(charts.position, timeline),
        "headline": _headline,
    }
    return with_checksum(report_page(values)), gaps


def _most_defects_first(effect: Effect) -> tuple[int, int]:
    return -len(effect.after), -len(effect.before)


def _headline(defect: Defect) -> str:
    return shorten(redact(defect.summary or defect.id), _HEADLINE_LENGTH)
