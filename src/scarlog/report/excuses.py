"""How often the checks were excused: by a commit's trailer, or by a waiver that still stands."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from scarlog.lint.review.excuses import excuses_of
from scarlog.lint.waivers import waivers_in
from scarlog.report.timeline import MONTH, WEEK
from scarlog.store.project import Project
from scarlog.vcs.history import commits


class Excuses(NamedTuple):
    """The trailers are counted by their text, and the waivers by the name that they waive."""

    week: Counter[str]
    month: Counter[str]
    waivers: Counter[str]


def excuses_in(project: Project, today: date) -> Excuses:
    return Excuses(
        _trailers(project, today, WEEK), _trailers(project, today, MONTH), _waivers(project)
    )


def _trailers(project: Project, today: date, days: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    if project.moves.head:
        since = f"--since={today - timedelta(days - 1)} 00:00"
        mentions = ("-i", "--grep=No-Defect", "--grep=Rule-Exception")
        for commit in commits(project.repo, since, *mentions, "HEAD"):
            counts.update(excuses_of(commit))
    return counts


def _waivers(project: Project) -> Counter[str]:
    options = ("-z", "-l", "-I", "--untracked", "--no-color", "-E", "scarlog: *ignore")
    counts: Counter[str] = Counter()
    for path in (project.repo.try_git("grep", *options) or "").split("\0")[:-1]:
        for waiver in waivers_in(project.snapshot, path):
            counts.update(waiver.names if waiver.reason else ())
    return counts
