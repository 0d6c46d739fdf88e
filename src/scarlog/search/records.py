"""Entries, rules and lessons as records of the search index."""

import contextlib
from collections.abc import Iterable

from scarlog.base.errors import Unreadable
from scarlog.base.layout import RECORD_LIMIT, stem
from scarlog.base.text import one_line, shorten
from scarlog.credentials.scan import redact
from scarlog.local.ageing import noon_of
from scarlog.matching.field_text import files_in
from scarlog.model.defects import Defect
from scarlog.model.lessons import ACTIVE, DECISION, Lesson
from scarlog.model.rules import Area
from scarlog.search.index import SearchRecord
from scarlog.store.project import Project

UNREADABLE = "unreadable"


def defect_record(defect: Defect) -> SearchRecord:
    errors, places = (
        [value.text for value in defect.trigger],
        [value.text for value in defect.where],
    )
    pins = [value.text for value in defect.pinned_by]
    texts = [defect.cause, defect.fix, *errors, defect.mechanism, *defect.tags, *places]
    return _record(
        SearchRecord(defect.id, "defect", defect.path, defect.title, "", {}, defect.cause),
        [*texts, defect.blast_radius, defect.found_by, *pins],
        defect.day,
        error=errors,
        file=defect.files,
        fix=[defect.fix],
        mechanism=[defect.mechanism],
        rule=[value.text for value in defect.broke],
    )


def lesson_record(lesson: Lesson) -> SearchRecord:
    status = "" if lesson.status == ACTIVE else lesson.status
    base = SearchRecord(
        lesson.id, "lesson", lesson.path, lesson.summary, "", {}, lesson.cause, lesson.kind, status
    )
    texts = [
        text for values in (*lesson.texts.values(), *lesson.context.values()) for text in values
    ]
    return _record(
        base._replace(confidence=lesson.confidence),
        [*texts, *lesson.tags, *lesson.where, lesson.kind, lesson.reason],
        lesson.day,
        error=lesson.texts.get("trigger", ()),
        file=files_in(lesson.where),
        defect=lesson.defects,
        rule=[lesson.rule],
        outcome=[lesson.outcome, lesson.said("result")] if lesson.outcome else [],
        **{"decision" if lesson.kind == DECISION else "fix": [lesson.remedy]},
    )


def area_records(project: Project, area: Area) -> list[SearchRecord]:
    """A rule that points into the library is found in the project's area as well, with the project's own cases."""
    kind = "library" if project.layout.in_library(area.path) else "rule"
    return [
        _record(
            SearchRecord(rule.id, kind, area.path, rule.sentence, "", {}),
            [rule.case, *rule.tags, area.title],
            None,
            defect=[value.text for value in rule.defects],
        )
        for rule in area.rules
    ]


def prose_record(project: Project, area: Area, path: str) -> SearchRecord:
    kind = "library" if project.layout.in_library(path) else "rule"
    return _record(
        SearchRecord(area.name, kind, path, area.title, "", {}), [_raw(project, path)], None
    )


def raw_record(project: Project, path: str, kind: str) -> SearchRecord:
    """A file that is not valid YAML can still be found by its words."""
    return _record(
        SearchRecord(stem(path), kind, path, "", "", {}, status=UNREADABLE),
        [_raw(project, path)],
        "",
    )


def _raw(project: Project, path: str) -> str:
    with contextlib.suppress(Unreadable):
        return project.snapshot.text(path, RECORD_LIMIT)
    return ""


def _record(
    base: SearchRecord, texts: list[str], date: str | None, **relations: Iterable[str]
) -> SearchRecord:
    stated = {
        name: [shorten(redact(text), 400) for text in values if text]
        for name, values in relations.items()
    }
    return base._replace(
        title=one_line(redact(base.title)),
        body=redact("\n".join(filter(None, texts))),
        cause=shorten(redact(base.cause), 400),
        relations={name: values for name, values in stated.items() if values},
        written=noon_of(date or ""),
    )
