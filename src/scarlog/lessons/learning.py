"""`learn`: save a lesson, record how it went, or withdraw it."""

from collections.abc import Iterable
from typing import NamedTuple

from scarlog.authoring.places import from_the_root, unknown_files
from scarlog.base.errors import ScarlogError
from scarlog.base.text import did_you_mean
from scarlog.lessons.collection import Collection
from scarlog.lessons.gate import objection, read_scores
from scarlog.local.opening import local_state
from scarlog.local.uses import Uses, note_use
from scarlog.matching.error_output import patterns_of, vague_triggers
from scarlog.matching.field_text import files_in
from scarlog.model.lessons import DECISION, DEPRECATED, ERROR_RESOLUTION, PROMOTED, Lesson
from scarlog.store.project import Project, working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.repo import Repo


class Learnt(NamedTuple):
    lesson: Lesson
    merged: bool
    notes: list[str]


def learn(repo: Repo, new: Lesson, scores: Iterable[str], force: bool) -> Learnt | str:
    """The lesson as it was saved, or why it is not worth keeping."""
    with exclusive(repo):
        project = working_project(repo)
        lessons = Collection(project)
        for name in [name for name in new.defects if name not in project.entry_ids]:
            raise ScarlogError(
                f"there is no defect `{name}`", did_you_mean(name, project.entry_ids, "give its id")
            )
        new = new._replace(where=tuple(from_the_root(project.snapshot, text) for text in new.where))
        given, twin = read_scores(scores, lessons.settings), lessons.twin(new)
        if not force and (
            why := second_record(project, new, twin) or objection(new, given, lessons.settings)
        ):
            return why
        saved = lessons.add(
            new, twin if twin and twin.status not in (DEPRECATED, PROMOTED) else None
        )
        lessons.write()
    notes = unknown_files(project.snapshot, files_in(new.where))
    if is_merged := twin is not None and twin.path == saved.path:
        notes.append("it was merged into a similar lesson, which now holds both texts")
        with local_state(repo, create=True) as state:
            note_use(state, saved.id)
    if repo.ignored([saved.path]):
        notes.append(f"git ignores {saved.path}: add it with `git add -f`")
    return Learnt(saved, is_merged, notes + vague_triggers(list(saved.texts.get("trigger", ()))))


def second_record(project: Project, new: Lesson, twin: Lesson | None) -> str | None:
    """Where the lesson has had its home already."""
    if twin and twin.status in (DEPRECATED, PROMOTED):
        return f"it repeats {twin.path}, which was {twin.status}: {twin.reason or twin.rule or 'no reason is given'}"
    patterns = {pattern for text in new.texts.get("trigger", ()) for pattern in patterns_of(text)}
    for defect in project.defects if new.kind == ERROR_RESOLUTION else ():
        if any(not patterns.isdisjoint(patterns_of(value.text)) for value in defect.trigger):
            return f"that error is a bug of this repository, and has its entry in {defect.path}"
    return None


def record_outcome(repo: Repo, name: str, outcome: str, result: str) -> tuple[Lesson, float]:
    """The lesson and its confidence. A decision's outcome goes into its file; any other is counted locally."""
    with exclusive(repo):
        lessons = Collection(working_project(repo))
        lesson = lessons.find(name)
        if lesson.kind != DECISION and outcome not in ("success", "failure"):
            raise ScarlogError(
                f"only a decision can have the outcome `{outcome}`", "choose success or failure"
            )
        results = (*lesson.texts.get("result", ()), *([result] if result.strip() else []))
        texts = {**lesson.texts, **({"result": tuple(dict.fromkeys(results))} if results else {})}
        lesson = lessons.put(
            lesson._replace(
                texts=texts, outcome=outcome if lesson.kind == DECISION else lesson.outcome
            )
        )
        lessons.write()
    with local_state(repo, create=True) as state, state:
        note_use(state, lesson.id, outcome)
        return lesson, Uses(state).confidence(lesson.id, lesson.confidence)


def deprecate(repo: Repo, name: str, why: str) -> Lesson:
    if not why.strip():
        raise ScarlogError("`--why` says nothing", "say what has changed")
    with exclusive(repo):
        lessons = Collection(working_project(repo))
        lesson = lessons.put(lessons.find(name)._replace(status=DEPRECATED, reason=why))
        lessons.write()
    return lesson
