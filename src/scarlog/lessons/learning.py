"""`learn`: save a lesson, record how it went, or withdraw it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from scarlog.authoring.places import from_the_root, unknown_files
from scarlog.base.errors import ScarlogError
from scarlog.base.git_folders import GitFolders
from scarlog.base.read_only import ReadOnly
from scarlog.base.text import did_you_mean, listing
from scarlog.lessons.collection import Collection, LessonFiles
from scarlog.lessons.gate import read_scores, why_rejected
from scarlog.lessons.personal import editing_personal_lessons, is_personal
from scarlog.local.opening import local_state
from scarlog.local.uses import Uses, note_use
from scarlog.matching.error_output import patterns_of, vague_trigger_notes
from scarlog.matching.field_text import files_in
from scarlog.matching.tags import is_generic_tag
from scarlog.model.lessons import DECISION, DEPRECATED, ERROR_RESOLUTION, PROMOTED, Lesson
from scarlog.store.project import Project, working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.repo import Repo

_CLOSED_STATUSES = (DEPRECATED, PROMOTED)  # nothing is merged into such a lesson


class Learnt(NamedTuple):
    lesson: Lesson
    notes: list[str]


def learn(repo: Repo, new: Lesson, scores: Iterable[str], force: bool) -> Learnt | str:
    """The lesson as it was saved, or why it is not worth keeping."""
    with exclusive(repo):
        project = working_project(repo)
        lessons = Collection(project)
        _refuse_unknown_defects(project, new)
        new = _with_paths_from_the_root(project, new)
        given_scores = read_scores(scores, lessons.settings)
        duplicate = lessons.duplicate_of(new)
        if not force:
            if reason := why_redundant(project, new, duplicate):
                return reason
            if reason := why_rejected(new, given_scores, lessons.settings):
                return reason
        saved, notes = _save(lessons, repo, new, duplicate)
    notes = unknown_files(project.snapshot, files_in(new.where)) + notes
    if repo.ignored([saved.path]):
        notes.append(f"git ignores {saved.path}: add it with `git add -f`")
    return Learnt(saved, notes)


def learn_personal(
    repo: Repo | None, new: Lesson, scores: Iterable[str], force: bool
) -> Learnt | str:
    """Like `learn`. The repository, if there is one, is only where `where` starts from."""
    if new.defects:
        remedy = "leave `--defect` out, or save the lesson without `--personal`"
        raise ScarlogError("a personal lesson cannot cite one repository's entry", remedy)
    if repo and new.where:
        new = _with_paths_from_the_root(working_project(repo), new)
    with editing_personal_lessons() as lessons:
        given_scores = read_scores(scores, lessons.settings)
        duplicate = lessons.duplicate_of(new)
        if not force:
            reason = _why_closed(duplicate) or why_rejected(new, given_scores, lessons.settings)
            if reason:
                return reason
        return _save(lessons, lessons.folder, new, duplicate)


def _with_paths_from_the_root(project: Project, lesson: Lesson) -> Lesson:
    where = tuple(from_the_root(project.snapshot, text) for text in lesson.where)
    return lesson._replace(where=where)


def _save(lessons: LessonFiles, home: GitFolders, new: Lesson, duplicate: Lesson | None) -> Learnt:
    if duplicate and duplicate.status in _CLOSED_STATUSES:
        duplicate = None
    saved = lessons.add(new, duplicate)
    lessons.write()
    notes = []
    if duplicate:
        notes.append("it was merged into a similar lesson, which now holds both texts")
        with suppress(ReadOnly), local_state(home, create=True) as state:
            note_use(state, saved.id)
    return Learnt(saved, notes + _notes_on_recall(saved))


def _notes_on_recall(lesson: Lesson) -> list[str]:
    triggers = list(lesson.texts.get("trigger", ()))
    notes = vague_trigger_notes(triggers)
    generic_tags = [f"`{tag}`" for tag in lesson.tags if is_generic_tag(tag)]
    if generic_tags:
        notes.append(f"too many prompts say {listing(generic_tags, 'or')} to bring the lesson up")
    has_cue = any(map(patterns_of, triggers)) or len(lesson.tags) > len(generic_tags)
    if not has_cue and not lesson.where:
        notes.append(
            "no file, prompt or error will bring this lesson up: "
            "give it `tags` or `where` in its file"
        )
    return notes


def _refuse_unknown_defects(project: Project, lesson: Lesson) -> None:
    for name in lesson.defects:
        if name not in project.entry_ids:
            remedy = did_you_mean(name, project.entry_ids, "give its id")
            raise ScarlogError(f"there is no defect `{name}`", remedy)


def why_redundant(project: Project, new: Lesson, duplicate: Lesson | None) -> str | None:
    """Names the closed lesson or the defect entry that says the same, if there is one."""
    if reason := _why_closed(duplicate):
        return reason
    if new.kind != ERROR_RESOLUTION:
        return None
    patterns = set()
    for trigger in new.texts.get("trigger", ()):
        patterns.update(patterns_of(trigger))
    for defect in project.defects:
        if any(patterns.intersection(patterns_of(value.text)) for value in defect.trigger):
            return f"that error is a bug of this repository, and has its entry in {defect.path}"
    return None


def _why_closed(duplicate: Lesson | None) -> str | None:
    if not duplicate or duplicate.status not in _CLOSED_STATUSES:
        return None
    reason = duplicate.reason or duplicate.rule or "no reason is given"
    return f"it repeats {duplicate.path}, which was {duplicate.status}: {reason}"


@contextmanager
def _editing(repo: Repo | None, name: str) -> Iterator[tuple[LessonFiles, GitFolders]]:
    """The lessons that the named one is among, and the folders that keep their counts."""
    if repo is None or is_personal(name, working_project(repo).lesson_paths):
        with editing_personal_lessons() as personal:
            yield personal, personal.folder
    else:
        with exclusive(repo):
            yield Collection(working_project(repo)), repo


def record_outcome(
    repo: Repo | None, name: str, outcome: str, result: str
) -> tuple[Lesson, float | None]:
    """Returns the lesson and its confidence, which is None if the outcome could not be counted.

    A decision's outcome goes into its file. Any other lesson's is only counted locally.
    """
    with _editing(repo, name) as (lessons, home):
        lesson = lessons.find(name)
        if lesson.kind == DECISION:
            lesson = lesson._replace(outcome=outcome)
        elif outcome not in ("success", "failure"):
            raise ScarlogError(
                f"only a decision can have the outcome `{outcome}`", "choose success or failure"
            )
        lesson = lessons.put(_with_result(lesson, result))
        lessons.write()
    with suppress(ReadOnly), local_state(home, create=True) as state, state:
        note_use(state, lesson.id, outcome)
        return lesson, Uses(state).confidence(lesson.id, lesson.confidence)
    return lesson, None


def _with_result(lesson: Lesson, result: str) -> Lesson:
    results = list(lesson.texts.get("result", ()))
    if result.strip():
        results.append(result)
    if not results:
        return lesson
    return lesson._replace(texts={**lesson.texts, "result": tuple(dict.fromkeys(results))})


def deprecate(repo: Repo | None, name: str, why: str) -> Lesson:
    if not why.strip():
        raise ScarlogError("`--why` says nothing", "say what has changed")
    with _editing(repo, name) as (lessons, _):
        lesson = lessons.put(lessons.find(name)._replace(status=DEPRECATED, reason=why))
        lessons.write()
    return lesson
