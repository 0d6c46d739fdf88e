"""What the bundles hold for recall at a failure, and for the digest."""

from collections.abc import Iterator

from scarlog.base.text import shell_word, shorten
from scarlog.bundling.rows import Row, Watch
from scarlog.credentials.scan import redact
from scarlog.local.decay import moment
from scarlog.matching.error_output import Pattern, patterns_of
from scarlog.matching.error_signature import telling_words
from scarlog.model.lessons import ACTIVE, PATTERN, PROMOTED, Lesson
from scarlog.store.project import Project
from scarlog.store.records.lessons import lessons_of


def _short(text: str, limit: int = 600) -> str:
    return shorten(redact(text), limit)


def memory_settings(project: Project, watch: Watch) -> Iterator[Row]:
    yield "memory", "decay", project.settings.decay._asdict()
    yield "memory", "min_steps", project.settings.lessons.min_steps
    yield "memory", "max_suggestions", project.settings.lessons.max_suggestions


def remedies(project: Project, watch: Watch) -> Iterator[Row]:
    """Under `triggers`, each pattern by its longest word; under `remedies`, what to say and where it is written."""
    records = []
    for defect in [defect for defect in project.defects if defect.trigger]:
        text = f"- {_short(defect.title or defect.mechanism, 120)} ({defect.path})\n  Cause: {_short(defect.cause)}"
        text += f"\n  Fix: {_short(defect.fix)}\n  Where: {_short(', '.join(place.text for place in defect.where), 200)}"
        records.append(
            (defect.id, defect.path, defect.date, [value.text for value in defect.trigger], text)
        )
    for lesson in lessons_of(project):
        if lesson.status in (ACTIVE, PROMOTED):
            records.append(
                (
                    lesson.id,
                    lesson.path,
                    lesson.date,
                    list(lesson.texts.get("trigger", ())),
                    _remedy(lesson),
                )
            )
        else:
            yield "withdrawn", lesson.path, True
    by_word: dict[str, list[tuple[Pattern, str, float]]] = {}
    for name, path, date, triggers, text in [record for record in records if record[3]]:
        yield "remedies", name, (text, path)
        for pattern in [
            pattern for trigger in triggers for pattern in patterns_of(redact(trigger))
        ]:
            by_word.setdefault(telling_words(pattern)[0], []).append(
                (pattern, name, moment(date or name))
            )
    yield from (("triggers", word, rows) for word, rows in by_word.items())


def _remedy(lesson: Lesson) -> str:
    context = ", ".join(value for values in lesson.context.values() for value in values)
    rows = {
        "Cause": lesson.cause,
        "Fix": lesson.remedy,
        "Seen with": context,
        "Needed until": lesson.said("until"),
    }
    lines = [f"- {_short(lesson.summary, 120)} ({lesson.path})"]
    lines += [f"  {label}: {_short(text)}" for label, text in rows.items() if text]
    command = f"scarlog learn outcome {shell_word(lesson.id)} success"
    return "\n".join([*lines, f"  To record whether it helped: `{command}`, or `failure`."])


def digest(project: Project, watch: Watch) -> Iterator[Row]:
    pitfalls = []
    for name, defects in project.by_mechanism.items():
        if name and len(defects) > 1:
            latest = max(defects, key=lambda defect: (moment(defect.date or defect.id), defect.id))
            text = f"{_short(name, 60)}, {len(defects)} times; the latest: {_short(latest.summary, 120)}"
            pitfalls.append((text, [moment(defect.date or defect.id) for defect in defects]))
    yield "digest", "pitfalls", pitfalls
    lessons = []
    for lesson in [
        lesson
        for lesson in lessons_of(project)
        if lesson.status == ACTIVE and lesson.outcome != "failure"
    ]:
        text = f"{_short(lesson.summary, 120)} ({lesson.path})"
        has_worked = lesson.kind == PATTERN or lesson.outcome == "success"
        lessons.append(
            (lesson.id, text, moment(lesson.date or lesson.id), lesson.confidence, has_worked)
        )
    yield "digest", "lessons", lessons
