"""Turning a lesson into a rule: of this project, or of the shared library."""

import os

from scarlog.authoring.area_names import refuse_bad_name
from scarlog.authoring.library_source import topic_file
from scarlog.authoring.rules import Added, NewRule, Refused, add_rule, rule_fields
from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.files import read_if_present, write_atomic
from scarlog.base.system_text import from_system, to_system
from scarlog.base.text import listing, slug
from scarlog.credentials.scan import redact
from scarlog.lessons.clauses import always_clause, because_clause, never_clause
from scarlog.lessons.collection import Collection
from scarlog.lessons.personal import is_personal
from scarlog.lint.checking import findings_in
from scarlog.model.findings import WHOLE_FILE, errors_among
from scarlog.model.lessons import DEPRECATED, PROMOTED, Lesson
from scarlog.model.rules import CLAUSE_HELP, CLAUSES, clause
from scarlog.store.project import working_project
from scarlog.store.records.area_edit import insert_rules, new_area
from scarlog.store.records.areas import default_title
from scarlog.store.writing import exclusive
from scarlog.vcs.repo import Repo

_REMEDY_FIELDS = ["corrected", "fix", "approach"]


def to_rule(repo: Repo, name: str, given: NewRule) -> Added | Refused:
    lesson, rule = _as_rule(repo, name, given)
    added = add_rule(repo, rule)
    if isinstance(added, Added):
        _mark_promoted(repo, lesson, added.id, "")
    return added


def to_library(repo: Repo, name: str, given: NewRule, folder: str) -> str:
    """Add the rule to a topic in the library's own folder, and return that file.

    The pinned copy changes only with `library sync`.
    """
    lesson, rule = _as_rule(repo, name, given)
    refuse_bad_name(rule.area, "a topic")
    if folder:
        source = from_system(os.path.abspath(os.path.expanduser(to_system(folder))))
    else:
        source = working_project(repo).settings.library.source
    place = topic_file(repo, source, rule.area)
    rule_id = rule.id or slug(clause("always", rule.always)) or lesson.id
    with naming_file(place):
        data = read_if_present(place)
        if data is None:
            file = Decoded(new_area(default_title(rule.area), rule.paths))
        else:
            file = decode(data, place)
        text = insert_rules(file, rule_fields(rule._replace(id=rule_id, defects=())))
        _refuse_unfit(repo, rule.area, file.encode(text), rule_id)
        write_atomic(place, file.encode(text))
    _mark_promoted(repo, lesson, rule_id, f"now in the library's topic {rule.area}")
    return place


def _as_rule(repo: Repo, name: str, given: NewRule) -> tuple[Lesson, NewRule]:
    """What the flags leave out comes from the lesson."""
    project = working_project(repo)
    if is_personal(name, project.lesson_paths):
        raise ScarlogError(
            "that is a personal lesson, and those never enter a repository or a library",
            "write what the team should know with `scarlog rule add`",
        )
    lesson = Collection(project).find(name)
    if lesson.status in (PROMOTED, DEPRECATED):
        raise ScarlogError(f"`{lesson.id}` was {lesson.status} already", f"see {lesson.path}")
    rule = given._replace(
        never=given.never or _never_of(lesson),
        always=given.always or always_clause(_only_text(lesson, _REMEDY_FIELDS, "--always")),
        because=given.because or because_clause(lesson.cause),
        case=lesson.summary,
        defects=lesson.defects,
        tags=lesson.tags,
    )
    _ask_for_missing_clauses(rule)
    return lesson, rule.redacted()


def _never_of(lesson: Lesson) -> str:
    corrected = lesson.texts.get("corrected", ())
    original = _only_text(lesson, ["original"], "--never")
    return never_clause(original, corrected[0] if len(corrected) == 1 else "")


def _ask_for_missing_clauses(rule: NewRule) -> None:
    missing = [name for name in CLAUSES if not getattr(rule, name).strip()]
    if not missing:
        return
    so_far = ", ".join(f"{name} {getattr(rule, name).strip() or '...'}" for name in CLAUSES)
    flags = listing(f"--{name} '{CLAUSE_HELP[name]}'" for name in missing)
    raise ScarlogError(
        f"the lesson does not give every clause in a rule's words; so far: {redact(so_far)}",
        f"add {flags}",
    )


def _only_text(lesson: Lesson, fields: list[str], flag: str) -> str:
    """The text of the first of these fields that the lesson has.

    A merge can leave several texts there. They may disagree, so the user has to choose.
    """
    for name in fields:
        if name not in lesson.texts:
            continue
        if len(lesson.texts[name]) > 1:
            raise ScarlogError(
                f"`{name}` holds several texts: {lesson.text_of(name)}",
                f"say which holds, with `{flag}`",
            )
        return lesson.text_of(name)
    return ""


def _refuse_unfit(repo: Repo, topic: str, data: bytes, rule_id: str) -> None:
    """Judge the rule as `check` would once it is synced."""
    path = f"{working_project(repo).layout.library}/{topic}.yaml"
    draft = working_project(repo, {path: data})
    same = []
    for area in draft.library:
        same += [rule for rule in area.rules if rule.id == rule_id]
    if len(same) > 1:
        raise ScarlogError(
            f"the library has a rule `{rule_id}` already", "edit that one, or choose another `--id`"
        )
    first_line, last_line = same[0].span if same else WHOLE_FILE
    findings = [*draft.rule_faults, *findings_in(draft, ["library-scope"])]
    for finding in errors_among(findings):
        if finding.path == path and first_line <= finding.line <= last_line:
            raise ScarlogError(
                finding.message,
                "say it in general terms, with `--never`, `--always` and `--because`",
            )


def _mark_promoted(repo: Repo, lesson: Lesson, rule_id: str, reason: str) -> None:
    with exclusive(repo):
        lessons = Collection(working_project(repo))
        lessons.put(lessons.find(lesson.id)._replace(status=PROMOTED, rule=rule_id, reason=reason))
        lessons.write()
