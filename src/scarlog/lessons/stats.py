"""`stats`: how much is remembered, and how much it is used."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from scarlog.inbox.review import list_captures
from scarlog.lessons.personal import personal_lesson_paths
from scarlog.local.captures import USER_CORRECTION
from scarlog.local.opening import uses_of
from scarlog.model.findings import unreadable_paths
from scarlog.model.lessons import DECISION
from scarlog.store.project import working_project
from scarlog.vcs.repo import Repo

_MOST_LISTED = 5


def count(repo: Repo) -> dict[str, Any]:
    project = working_project(repo)
    uses = uses_of(repo)
    captures = list_captures(repo, with_settled=True)
    lessons = project.lessons
    defects = project.defects
    shapes = [project.shape_of(defect.mechanism) for defect in defects if defect.mechanism]
    episodes = [capture for capture in captures if capture.kind != USER_CORRECTION]
    return {
        "defects": {
            "total": len(project.entry_paths),
            "with_trigger": sum(bool(defect.trigger) for defect in defects),
            "mechanisms": len(set(shapes)),
            "commonest": _tally(shapes, _MOST_LISTED),
        },
        "rules": {
            "total": len(project.rules),
            "enforced": sum(bool(rule.enforce) for rule in project.rules),
            "areas": len(project.areas),
            "in_library": sum(len(topic.rules) for topic in project.library),
        },
        "lessons": {
            "total": len(project.lesson_paths),
            "personal": len(personal_lesson_paths()),
            "by_kind": _tally(lesson.kind for lesson in lessons),
            "by_status": _tally(lesson.status for lesson in lessons),
            "decisions": _tally(lesson.outcome for lesson in lessons if lesson.kind == DECISION),
        },
        "captures": {
            "total": len(captures),
            "episodes": len(episodes),
            "resolved": sum(capture.resolved for capture in episodes),
            "corrections": len(captures) - len(episodes),
            "by_status": _tally(capture.status for capture in captures),
        },
        "uses": {
            "total": sum(uses.counts.values()),
            "successes": sum(uses.successes.values()),
            "failures": sum(uses.failures.values()),
            "most_used": dict(Counter(uses.counts).most_common(_MOST_LISTED)),
        },
        "unreadable": unreadable_paths(project.record_faults + project.lesson_faults),
    }


def _tally(names: Iterable[str], most: int | None = None) -> dict[str, int]:
    return dict(Counter(sorted(filter(None, names))).most_common(most))
