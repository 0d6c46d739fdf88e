"""`hunt`: search for one mechanism, or for each that has patterns."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.text import did_you_mean
from scarlog.history.index import history_of
from scarlog.history.overview import Overview
from scarlog.history.records import Progress, Repeat
from scarlog.hunt.brief import brief, brief_of_repeat
from scarlog.hunt.old_fixes import repeat_named
from scarlog.hunt.search import Hunter, Search, hunts_of
from scarlog.matching.mechanism_names import shape_name
from scarlog.model.findings import stop_at_error
from scarlog.store.project import working_project
from scarlog.vcs.repo import Repo


class HuntReport(NamedTuple):
    searches: dict[str, Search]  # by mechanism
    without_patterns: dict[str, int]  # the defects of each such mechanism, the commonest first
    brief: str | None  # for a mechanism that was named, and has no patterns
    skipped: dict[str, str]  # why a file was not searched, by its path
    repeats: Sequence[Repeat] = ()  # of git's history, where no mechanism was named


def hunt(repo: Repo, typed: str | None, progress: Progress) -> HuntReport:
    project = working_project(repo)
    # A pattern that could not be read would pass for one that found nothing.
    stop_at_error(project.mechanism_faults)
    overview = cache(lambda: Overview(project, history_of(project, progress)))
    if typed is None:
        names = list(filter(None, project.by_mechanism))
    elif (name := project.shape_of(shape_name(typed))) in project.by_mechanism:
        names = [name]
    elif repeat := repeat_named(overview(), typed):
        return HuntReport({}, {}, brief_of_repeat(project, overview(), repeat), {})
    else:
        remedy = did_you_mean(name, project.by_mechanism, f"{project.layout.index_file} lists them")
        raise ScarlogError(f"no entry or mechanism file has the mechanism `{name}`", remedy)
    hunter = Hunter(project)
    searches = {}
    defect_counts: Counter[str] = Counter()
    for name in names:
        if hunts_of(project, name):
            searches[name] = hunter.search(name)
        else:
            defect_counts[name] = len(project.by_mechanism[name])
    text = None
    if typed is not None and not searches:
        text = brief(project, overview(), names[0])
    report = HuntReport(searches, dict(defect_counts.most_common()), text, hunter.skipped)
    return report._replace(repeats=overview().history.repeats) if typed is None else report
