"""Reading the lessons in `rules/lessons/`."""

from scarlog.base.layout import BESIDE_ENDINGS, YAML_ENDINGS, Layout, stem
from scarlog.base.text import did_you_mean, listing, shorten
from scarlog.matching.field_text import is_placeholder
from scarlog.model.findings import WARNING, Finding
from scarlog.model.lessons import (
    CONTEXT,
    DECISION,
    FIELD_HELP,
    KINDS,
    LINKS,
    OUTCOMES,
    STATUSES,
    UNTRIED,
    Lesson,
    kind_name,
)
from scarlog.store.project import Project
from scarlog.store.yaml.fields import Fields
from scarlog.store.yaml.read import parse
from scarlog.store.yaml.scalars import fraction

KEYS = (
    "kind",
    "title",
    "date",
    *FIELD_HELP,
    "outcome",
    "context",
    *LINKS,
    "confidence",
    "status",
    "reason",
    "rule",
)


def lessons_folder(layout: Layout) -> str:
    return f"{layout.rules}/lessons"


def lesson_paths(project: Project) -> list[str]:
    paths = project.snapshot.under(lessons_folder(project.layout))
    return [
        path for path in paths if path.endswith(YAML_ENDINGS) and not path.endswith(BESIDE_ENDINGS)
    ]


def lessons_of(project: Project) -> list[Lesson]:
    return project.read_all(lesson_paths(project), read_lesson)


def lesson_faults(project: Project) -> list[Finding]:
    """What is unreadable or malformed, two lessons with one id, and links to entries that do not exist."""
    faults, first = list[Finding](), dict[str, str]()
    for lesson in lessons_of(project):
        if (other := first.setdefault(lesson.id, lesson.path)) != lesson.path:
            message = f"the id `{lesson.id}` is also that of {other}"
            faults.append(
                Finding(
                    "lesson-fields", lesson.path, 1, message, "rename one of the files", key=message
                )
            )
        for name in [name for name in lesson.defects if name not in project.entry_ids]:
            message, remedy = (
                f"there is no defect `{name}`",
                "give the id of an entry in this repository",
            )
            faults.append(
                Finding(
                    "rule-case", lesson.path, 1, message, remedy, key=f"{lesson.path}: {message}"
                )
            )
    return faults + [
        fault for path in lesson_paths(project) for fault in project.faults.get(path, ())
    ]


def read_lesson(path: str, text: str, faults: list[Finding]) -> Lesson:
    fields = Fields(parse(text), "a lesson", path, "lesson-fields", faults)
    fields.owner = stem(path)
    fields.refuse_newer()
    fields.only((*KEYS, "version"), WARNING)
    kind = kind_name(fields.text("kind"))
    if kind not in KINDS and "kind" not in fields.reported:
        problem = f"`{kind}` is not a kind of lesson" if kind else "the field `kind` is missing"
        fields.fault("kind", problem, did_you_mean(kind, KINDS, f"choose {listing(KINDS, 'or')}"))
    texts = {name: found for name in FIELD_HELP if (found := fields.texts(name))}
    for name in KINDS[kind].required if kind in KINDS else ():
        if name not in texts and name not in fields.reported:
            fields.fault(
                name, f"a lesson of the kind {kind} needs `{name}`", f"give {FIELD_HELP[name]}"
            )
    for name, values in texts.items():
        for value in filter(is_placeholder, values):
            message = f"the field `{name}` is a placeholder: `{shorten(value, 40)}`"
            fields.fault(name, message, f"give {FIELD_HELP[name]}")
    context = fields.child("context")
    context.only(CONTEXT, WARNING)
    return Lesson(
        id=stem(path),
        path=path,
        kind=kind if kind in KINDS else "",
        title=fields.text("title"),
        date=fields.date("date"),
        texts=texts,
        context={name: found for name in CONTEXT if (found := context.texts(name))},
        where=fields.texts("where"),
        defects=fields.words("defects"),
        tags=fields.words("tags"),
        outcome=fields.choice("outcome", OUTCOMES)
        if kind == DECISION or "outcome" in fields.nodes
        else "",
        confidence=fraction(fields, "confidence", UNTRIED),
        status=fields.choice("status", STATUSES),
        reason=fields.text("reason"),
        rule=fields.text("rule").strip(),
    )
