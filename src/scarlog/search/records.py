"""Entries, rules and lessons as records of the search index."""

from collections.abc import Iterable, Mapping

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

_VALUE_LENGTH = 400  # of a cause or a relation


def defect_record(defect: Defect) -> SearchRecord:
    errors = [value.text for value in defect.trigger]
    places = [value.text for value in defect.where]
    pins = [value.text for value in defect.pinned_by]
    texts = [defect.cause, defect.fix, *errors, defect.mechanism, *defect.tags, *places]
    texts += [defect.blast_radius, defect.found_by, *pins]
    relations = {
        "error": errors,
        "file": defect.files,
        "fix": [defect.fix],
        "mechanism": [defect.mechanism],
        "rule": [value.text for value in defect.broke],
    }
    record = SearchRecord(
        id=defect.id,
        kind="defect",
        path=defect.path,
        title=defect.title,
        cause=defect.cause,
        written=noon_of(defect.day),
    )
    return _redacted(record, texts, relations)


def lesson_record(lesson: Lesson) -> SearchRecord:
    texts: list[str] = []
    for values in (*lesson.texts.values(), *lesson.context.values()):
        texts += values
    texts += [*lesson.tags, *lesson.where, lesson.kind, lesson.reason]
    relations = {
        "error": lesson.texts.get("trigger", ()),
        "file": files_in(lesson.where),
        "defect": lesson.defects,
        "rule": [lesson.rule],
    }
    if lesson.outcome:
        relations["outcome"] = [lesson.outcome, lesson.text_of("result")]
    if lesson.kind == DECISION:
        relations["decision"] = [lesson.remedy]
    else:
        relations["fix"] = [lesson.remedy]
    record = SearchRecord(
        id=lesson.id,
        kind="lesson",
        path=lesson.path,
        title=lesson.summary,
        cause=lesson.cause,
        variety=lesson.kind,
        status="" if lesson.status == ACTIVE else lesson.status,
        written=noon_of(lesson.day),
        confidence=lesson.confidence,
    )
    return _redacted(record, texts, relations)


def area_records(project: Project, area: Area) -> list[SearchRecord]:
    """One for each rule, and one for the prose.

    A rule that points into the library is found in the project's area too, with its own cases.
    """
    kind = rule_kind(project, area.path)
    records = []
    for rule in area.rules:
        record = SearchRecord(rule.id, kind, area.path, title=rule.sentence)
        texts = [rule.case, *rule.tags, area.title]
        cited = [value.text for value in rule.defects]
        records.append(_redacted(record, texts, {"defect": cited}))
    if path := project.prose_path(area):
        record = SearchRecord(area.name, rule_kind(project, path), path, title=area.title)
        records.append(_redacted(record, [_file_text(project, path)], {}))
    return records


def rule_kind(project: Project, path: str) -> str:
    return "library" if project.layout.in_library(path) else "rule"


def raw_record(project: Project, path: str, kind: str) -> SearchRecord:
    """A file that is not valid YAML can still be found by its words."""
    record = SearchRecord(stem(path), kind, path, title="", status="unreadable")
    return _redacted(record, [_file_text(project, path)], {})


def _file_text(project: Project, path: str) -> str:
    try:
        return project.snapshot.text(path, RECORD_LIMIT)
    except Unreadable:
        return ""


def _redacted(
    record: SearchRecord, texts: list[str], relations: Mapping[str, Iterable[str]]
) -> SearchRecord:
    """The record with `texts` as its body and with these relations, all without credentials."""
    stated = {}
    for name, values in relations.items():
        if kept := [shorten(redact(value), _VALUE_LENGTH) for value in values if value]:
            stated[name] = kept
    return record._replace(
        title=one_line(redact(record.title)),
        body=redact("\n".join(filter(None, texts))),
        cause=shorten(redact(record.cause), _VALUE_LENGTH),
        relations=stated,
    )
