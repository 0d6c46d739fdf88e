"""Reading the lessons in `rules/lessons/`."""

from collections.abc import Container, Iterator

from scarlog.base.layout import stem
from scarlog.base.text import shorten
from scarlog.matching.field_text import is_placeholder
from scarlog.model.findings import WARNING, Finding
from scarlog.model.lessons import DECISION, FIELD_HELP, KINDS, Lesson, kind_name, remedy_for_kind
from scarlog.store.yaml.fields import Fields
from scarlog.store.yaml.read import parse
from scarlog.store.yaml.tables import read_fields


def read_lesson(path: str, text: str, faults: list[Finding]) -> Lesson:
    fields = Fields(parse(text), "a lesson", path, "lesson-fields", faults)
    fields.owner = stem(path)
    fields.refuse_newer()
    values = read_fields(fields, Lesson, unknown_keys=WARNING, other_keys=("version",))
    kind = _read_kind(fields)
    _check_texts(fields, kind, values["texts"])
    if kind == DECISION or "outcome" in fields.nodes:
        values["outcome"] = values["outcome"] or "pending"
    return Lesson(id=stem(path), path=path, kind=kind, **values)


def _read_kind(fields: Fields) -> str:
    kind = kind_name(fields.text("kind"))
    if kind in KINDS:
        return kind
    if "kind" not in fields.reported:
        problem = f"`{kind}` is not a kind of lesson" if kind else "the field `kind` is missing"
        fields.fault("kind", problem, remedy_for_kind(kind))
    return ""


def _check_texts(fields: Fields, kind: str, texts: dict[str, tuple[str, ...]]) -> None:
    required = KINDS[kind].required if kind else ()
    for name in required:
        if name not in texts and name not in fields.reported:
            problem = f"a lesson of the kind {kind} needs `{name}`"
            fields.fault(name, problem, f"give {FIELD_HELP[name]}")
    for name, values in texts.items():
        for value in filter(is_placeholder, values):
            problem = f"the field `{name}` is a placeholder: `{shorten(value, 40)}`"
            fields.fault(name, problem, f"give {FIELD_HELP[name]}")


def faults_between_lessons(lessons: list[Lesson], entry_ids: Container[str]) -> Iterator[Finding]:
    """Two lessons with one id, and links to entries that do not exist."""
    first_paths: dict[str, str] = {}
    for lesson in lessons:
        first = first_paths.setdefault(lesson.id, lesson.path)
        if first != lesson.path:
            message = f"the id `{lesson.id}` is also that of {first}"
            remedy = "rename one of the files"
            yield Finding("lesson-fields", lesson.path, 1, message, remedy, key=message)
        for name in lesson.defects:
            if name not in entry_ids:
                message = f"there is no defect `{name}`"
                remedy = "give the id of an entry in this repository"
                key = f"{lesson.path}: {message}"
                yield Finding("rule-case", lesson.path, 1, message, remedy, key=key)
