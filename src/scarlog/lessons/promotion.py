"""Turning a lesson into a rule: of this project, or of the shared library."""

import os

from scarlog.authoring.area_names import refuse_bad_name
from scarlog.authoring.library_source import topic_file
from scarlog.authoring.rules import Added, NewRule, Refused, add_rule, rule_fields
from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import ScarlogError, blaming
from scarlog.base.files import read_if_present, write_atomic
from scarlog.base.system_text import from_system, to_system
from scarlog.base.text import slug
from scarlog.lessons.collection import Collection
from scarlog.lint.checking import findings_in
from scarlog.model.findings import ERROR
from scarlog.model.lessons import DEPRECATED, PROMOTED, Lesson
from scarlog.model.rules import CLAUSES, clause
from scarlog.store.project import working_project
from scarlog.store.records.area_edit import insert_rule, new_area
from scarlog.store.records.areas import default_title
from scarlog.store.writing import exclusive
from scarlog.vcs.repo import Repo


def to_rule(repo: Repo, name: str, given: NewRule) -> Added | Refused:
    lesson, rule = _as_rule(repo, name, given)
    added = add_rule(repo, rule)
    if isinstance(added, Added):
        _mark(repo, lesson, added.id, "")
    return added


def to_library(repo: Repo, name: str, given: NewRule, folder: str) -> str:
    """Add the rule to a topic in the library's own folder, and return that file. The pinned copy is `sync`'s."""
    lesson, rule = _as_rule(repo, name, given)
    refuse_bad_name(rule.area, "a topic")
    source = (
        from_system(os.path.abspath(os.path.expanduser(to_system(folder))))
        if folder
        else working_project(repo).settings.library.source
    )
    place = topic_file(repo, source, rule.area)
    rule_id = rule.id or slug(clause("always", rule.always)) or lesson.id
    with blaming(place):
        data = read_if_present(place)
        file = (
            Decoded(new_area(default_title(rule.area), rule.paths))
            if data is None
            else decode(data, place)
        )
        text = insert_rule(file, rule_fields(rule._replace(id=rule_id, defects=())))
        _refuse_unfit(repo, rule.area, file.encode(text), rule_id)
        write_atomic(place, file.encode(text))
    _mark(repo, lesson, rule_id, f"now in the library's topic {rule.area}")
    return place


def _as_rule(repo: Repo, name: str, given: NewRule) -> tuple[Lesson, NewRule]:
    """What the flags leave out comes from the lesson."""
    lesson = Collection(working_project(repo)).find(name)
    if lesson.status in (PROMOTED, DEPRECATED):
        raise ScarlogError(f"`{lesson.id}` was {lesson.status} already", f"see {lesson.path}")
    rule = given._replace(
        never=given.never or _one_text(lesson, "never", "original"),
        always=given.always or _one_text(lesson, "always", "corrected", "fix", "approach"),
        because=given.because or lesson.cause,
        case=lesson.summary,
        defects=lesson.defects,
        tags=lesson.tags,
    )
    if missing := [f"--{name}" for name in CLAUSES if not getattr(rule, name).strip()]:
        raise ScarlogError(
            "the lesson does not give every clause of the rule", f"add {' and '.join(missing)}"
        )
    return lesson, rule.redacted()


def _one_text(lesson: Lesson, flag: str, *names: str) -> str:
    """The first of these fields that it has. A merge can leave several texts there, which may disagree."""
    name = next((name for name in names if name in lesson.texts), "")
    if len(lesson.texts.get(name, ())) > 1:
        raise ScarlogError(
            f"`{name}` holds several texts: {lesson.said(name)}",
            f"say which holds, with `--{flag}`",
        )
    return lesson.said(name)


def _refuse_unfit(repo: Repo, topic: str, data: bytes, rule_id: str) -> None:
    """Judge the rule as `check` would once it is synced."""
    path = f"{working_project(repo).layout.library}/{topic}.yaml"
    draft = working_project(repo, {path: data})
    same = [rule for area in draft.library for rule in area.rules if rule.id == rule_id]
    if len(same) > 1:
        raise ScarlogError(
            f"the library has a rule `{rule_id}` already", "edit that one, or choose another `--id`"
        )
    first, last = same[0].span if same else (1, len(data))
    found = [
        *draft.rule_faults,
        *findings_in(draft, ["library-scope"]),
    ]
    for finding in found:
        if finding.path == path and finding.severity == ERROR and first <= finding.line <= last:
            raise ScarlogError(
                finding.message,
                "say it in general terms, with `--never`, `--always` and `--because`",
            )


def _mark(repo: Repo, lesson: Lesson, rule_id: str, reason: str) -> None:
    with exclusive(repo):
        lessons = Collection(working_project(repo))
        lessons.put(lessons.find(lesson.id)._replace(status=PROMOTED, rule=rule_id, reason=reason))
        lessons.write()
