"""`maintain`: what to merge, archive or review. Nothing is deleted."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.text import plural
from scarlog.inbox.review import list_captures, settle
from scarlog.lessons.collection import Collection
from scarlog.lessons.merging import merged, twins
from scarlog.local.ageing import DAY, noon_of, weight
from scarlog.local.captures import EXPIRED
from scarlog.local.opening import local_state, uses_of
from scarlog.local.uses import Uses, counted_period, move_uses, note_use
from scarlog.model.lessons import ACTIVE, ARCHIVED, DECISION, Lesson
from scarlog.store.project import working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.origins import last_changed
from scarlog.vcs.repo import Repo

MERGE, ARCHIVE, REVIEW = "merge", "archive", "review"
_DISTRUSTED, _FAILURES = (
    0.3,
    3,
)  # a lesson is archived below this confidence, after this many failures


class Proposal(NamedTuple):
    action: str
    id: str
    path: str  # empty for a capture
    why: str
    into: str = ""  # for a merge, the id of the lesson that stays


def maintain(repo: Repo, apply: bool) -> list[Proposal]:
    with exclusive(repo):
        project, uses, now = working_project(repo), uses_of(repo), time.time()
        lessons, proposals = Collection(project), []
        active = [lesson for lesson in lessons.lessons if lesson.status == ACTIVE]
        for old, new, score in twins(active, lessons.settings.merge_above):
            proposals.append(
                Proposal(MERGE, new.id, new.path, f"it is {score:.0%} like {old.id}", old.id)
            )
            lessons.put(merged(lessons.find(old.id), new))
            lessons.put(new._replace(status=ARCHIVED, reason=f"merged into {old.id}"))
        merging = {name for proposal in proposals for name in (proposal.id, proposal.into)}
        counted = _counted_period(repo)
        changed = last_changed(repo, project.layout.lessons)
        for lesson in [lesson for lesson in active if lesson.id not in merging]:
            unused = _days_unused(lesson, uses, counted, changed.get(lesson.path, now))
            for action, why in _verdict(
                lesson, uses, project.settings.decay._asdict(), unused, now
            ):
                proposals.append(Proposal(action, lesson.id, lesson.path, why))
                lessons.put(
                    lesson._replace(status=ARCHIVED, reason=why) if action == ARCHIVE else lesson
                )
        for path in sorted({*project.lesson_paths} - {lesson.path for lesson in lessons.lessons}):
            proposals.append(
                Proposal(REVIEW, "", path, "it has a fault that `scarlog check` shows")
            )
        for item in list_captures(repo, with_settled=False):
            if (
                idle := (now - max(item.time, uses.last.get(item.id, 0))) / DAY
            ) >= project.settings.decay.review_days:
                proposals.append(
                    Proposal(ARCHIVE, item.id, "", f"it has waited in the inbox for {_days(idle)}")
                )
        if apply:
            lessons.write()
            settle(
                repo,
                tuple(proposal.id for proposal in proposals if not proposal.path),
                EXPIRED,
            )
            _move_counts(repo, [proposal for proposal in proposals if proposal.into])
    return proposals


def _counted_period(repo: Repo) -> tuple[float, float]:
    """Outside this period, this clone knows nothing of use."""
    with local_state(repo) as state:
        return counted_period(state)


def _days_unused(lesson: Lesson, uses: Uses, counted: tuple[float, float], changed: float) -> float:
    """For how long this clone has seen no use of it. A teammate's commit to its file is a use too."""
    first, last = counted
    since = max(noon_of(lesson.day), uses.last.get(lesson.id, 0), changed, first)
    return round(max(last - since, 0) / DAY)  # a date has no time of day


def _verdict(
    lesson: Lesson, uses: Uses, decay: dict[str, float], unused: float, now: float
) -> Iterator[tuple[str, str]]:
    """A decision is history, so it is never archived, and is up for review only while it has no outcome."""
    failures = uses.failures.get(lesson.id, 0)
    if lesson.kind == DECISION:
        touched = max(noon_of(lesson.day), uses.last.get(lesson.id, 0))
        age = round((now - (touched or now)) / DAY)
        if lesson.outcome == "pending" and age >= decay["review_days"]:
            yield REVIEW, f"the decision has had no outcome for {_days(age)}"
    elif failures >= _FAILURES and uses.confidence(lesson.id, lesson.confidence) < _DISTRUSTED:
        yield ARCHIVE, f"it has failed {failures} times"
    elif unused and unused >= decay["review_days"]:
        faded = weight({**decay, "floor": 0}, now - unused * DAY, 0, now) <= decay["floor"] < 1
        until = (
            f"; it is needed until {lesson.said('until')}"
            if "until" in lesson.texts and not faded
            else ""
        )
        yield ARCHIVE if faded else REVIEW, f"it has gone unused for {_days(unused)}{until}"


def _days(count: float) -> str:
    return plural(int(count), "day")


def _move_counts(repo: Repo, merges: list[Proposal]) -> None:
    """The lesson that stays takes over the other's counts, and the merge is a use too."""
    with local_state(repo, create=bool(merges)) as state, state:
        for merge in merges:
            note_use(state, merge.into)
            move_uses(state, source=merge.id, target=merge.into)
