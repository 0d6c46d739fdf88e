"""`maintain`: what to merge, archive or review. Nothing is deleted."""

import time
from typing import NamedTuple

from scarlog.base.read_only import ReadOnly
from scarlog.base.text import plural
from scarlog.inbox.review import list_captures, set_capture_status
from scarlog.lessons.collection import Collection
from scarlog.lessons.merging import duplicate_pairs, merged
from scarlog.local.ageing import DAY, noon_of, weight
from scarlog.local.captures import EXPIRED
from scarlog.local.opening import local_state, uses_of
from scarlog.local.uses import Uses, counted_period, move_uses, note_use
from scarlog.model.lessons import ACTIVE, ARCHIVED, DECISION, Lesson
from scarlog.model.settings import Decay
from scarlog.store.project import working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.origins import last_changed
from scarlog.vcs.repo import Repo

MERGE = "merge"
ARCHIVE = "archive"
REVIEW = "review"

# A lesson is archived if it has failed this often and its confidence is below this.
_FAILURES_TO_ARCHIVE = 3
_LOWEST_CONFIDENCE = 0.3


class Proposal(NamedTuple):
    action: str
    id: str
    path: str  # empty for a capture
    why: str
    into: str = ""  # for a merge, the id of the lesson that stays


def maintain(repo: Repo, apply: bool) -> list[Proposal]:
    with exclusive(repo):
        project = working_project(repo)
        uses = uses_of(repo)
        now = time.time()
        lessons = Collection(project)
        merges = _merge_duplicates(lessons)
        proposals = merges + _archive_or_review(lessons, merges, uses, now)
        proposals += _review_faulty(lessons)
        expired = _expired_captures(repo, uses, project.settings.decay, now)
        if apply:
            lessons.write()
            try:
                set_capture_status(repo, [proposal.id for proposal in expired], EXPIRED)
                _move_counts(repo, merges)
            except ReadOnly:
                expired = list(map(_left_for_review, expired))
    return proposals + expired


def _active(lessons: Collection) -> list[Lesson]:
    return [lesson for lesson in lessons.lessons if lesson.status == ACTIVE]


def _merge_duplicates(lessons: Collection) -> list[Proposal]:
    """The collection changes in memory only."""
    proposals = []
    for old, new, score in duplicate_pairs(_active(lessons), lessons.settings.merge_above):
        why = f"it is {score:.0%} like {old.id}"
        proposals.append(Proposal(MERGE, new.id, new.path, why, into=old.id))
        lessons.put(merged(lessons.find(old.id), new))
        lessons.put(new._replace(status=ARCHIVED, reason=f"merged into {old.id}"))
    return proposals


def _archive_or_review(
    lessons: Collection, merges: list[Proposal], uses: Uses, now: float
) -> list[Proposal]:
    """Judge the lessons that are in no merge. The collection changes in memory only."""
    project = lessons.project
    merging = {merge.id for merge in merges} | {merge.into for merge in merges}
    with local_state(project.repo) as state:
        counted = counted_period(state)
    changed = last_changed(project.repo, project.layout.lessons)
    proposals = []
    for lesson in _active(lessons):
        if lesson.id in merging:
            continue
        if lesson.kind == DECISION:
            proposal = _judge_decision(lesson, uses, project.settings.decay, now)
        else:
            unused = _days_unused(lesson, uses, counted, changed.get(lesson.path, now))
            proposal = _judge_lesson(lesson, uses, project.settings.decay, unused, now)
        if proposal is None:
            continue
        proposals.append(proposal)
        if proposal.action == ARCHIVE:
            lessons.put(lesson._replace(status=ARCHIVED, reason=proposal.why))
    return proposals


def _days_unused(lesson: Lesson, uses: Uses, counted: tuple[float, float], changed: float) -> int:
    """For how long this clone has seen no use of it. A teammate's commit to its file is a use too.

    Outside the `counted` period, this clone knows nothing of use.
    """
    first, last = counted
    since = max(noon_of(lesson.day), uses.last.get(lesson.id, 0), changed, first)
    return round(max(last - since, 0) / DAY)  # a date has no time of day


def _judge_decision(lesson: Lesson, uses: Uses, decay: Decay, now: float) -> Proposal | None:
    """A decision is history, so it is never archived. It is reviewed while it has no outcome."""
    touched = max(noon_of(lesson.day), uses.last.get(lesson.id, 0)) or now
    age = round((now - touched) / DAY)
    if lesson.outcome != "pending" or age < decay.review_days:
        return None
    why = f"the decision has had no outcome for {_days(age)}"
    return Proposal(REVIEW, lesson.id, lesson.path, why)


def _judge_lesson(
    lesson: Lesson, uses: Uses, decay: Decay, days_unused: int, now: float
) -> Proposal | None:
    failures = uses.failures.get(lesson.id, 0)
    confidence = uses.confidence(lesson.id, lesson.confidence)
    if failures >= _FAILURES_TO_ARCHIVE and confidence < _LOWEST_CONFIDENCE:
        return Proposal(ARCHIVE, lesson.id, lesson.path, f"it has failed {failures} times")
    if not days_unused or days_unused < decay.review_days:
        return None
    why = f"it has gone unused for {_days(days_unused)}"
    if _has_decayed_to_floor(decay, days_unused, now):
        return Proposal(ARCHIVE, lesson.id, lesson.path, why)
    if "until" in lesson.texts:
        why += f"; it is needed until {lesson.text_of('until')}"
    return Proposal(REVIEW, lesson.id, lesson.path, why)


def _has_decayed_to_floor(decay: Decay, days_unused: int, now: float) -> bool:
    if decay.floor >= 1:  # decay is switched off
        return False
    without_floor = decay._replace(floor=0)._asdict()
    return weight(without_floor, now - days_unused * DAY, 0, now) <= decay.floor


def _review_faulty(lessons: Collection) -> list[Proposal]:
    sound = {lesson.path for lesson in lessons.lessons}
    faulty = sorted(set(lessons.project.lesson_paths) - sound)
    why = "it has a fault that `scarlog check` shows"
    return [Proposal(REVIEW, "", path, why) for path in faulty]


def _expired_captures(repo: Repo, uses: Uses, decay: Decay, now: float) -> list[Proposal]:
    proposals = []
    for capture in list_captures(repo, with_settled=False):
        touched = max(capture.time, uses.last.get(capture.id, 0))
        days_idle = (now - touched) / DAY
        if days_idle >= decay.review_days:
            why = f"it has waited in the inbox for {_days(days_idle)}"
            proposals.append(Proposal(ARCHIVE, capture.id, "", why))
    return proposals


def _left_for_review(proposal: Proposal) -> Proposal:
    why = f"{proposal.why}, but the local state is read-only, so it stays"
    return proposal._replace(action=REVIEW, why=why)


def _days(count: float) -> str:
    return plural(int(count), "day")


def _move_counts(repo: Repo, merges: list[Proposal]) -> None:
    """The lesson that stays takes over the other's counts, and the merge is a use too."""
    with local_state(repo, create=bool(merges)) as state, state:
        for merge in merges:
            note_use(state, merge.into)
            move_uses(state, source=merge.id, target=merge.into)
