"""The bundle of the entries and lessons: the hints for files and failures, and the digest."""

from collections.abc import Iterator

from scarlog.base.stamps import absent_among
from scarlog.base.text import shell_word, shorten
from scarlog.bundling.hint_rows import CuedHint, hint_rows
from scarlog.credentials.scan import redact
from scarlog.local.ageing import noon_of
from scarlog.local.bundle import DIGEST, PLACES, WITHDRAWN, Row
from scarlog.matching.hints import FAILURE, FILE, Hint, error_cues, file_cues
from scarlog.model.defects import Defect, oldest_first
from scarlog.model.fields import texts_of
from scarlog.model.lessons import ACTIVE, PATTERN, PROMOTED, Lesson
from scarlog.store.following.places import followed_defects, watched_paths
from scarlog.store.project import Project

_OFFERED = (ACTIVE, PROMOTED)

# The most characters that a hint shows of each.
_MECHANISM_LENGTH = 60
_TITLE_LENGTH = 120
_WHERE_LENGTH = 200
_CLAUSE_LENGTH = 240
_FIELD_LENGTH = 600


def entry_rows(project: Project) -> Iterator[Row]:
    places = watched_paths(project)
    yield PLACES, "", (places, absent_among(project.repo.root, places))
    defects = followed_defects(project)
    yield from hint_rows(FILE, map(_past_defect, defects))

    known_fixes = [_fix_of_defect(defect) for defect in defects if defect.trigger]
    for lesson in project.lessons:
        if lesson.status in _OFFERED:
            known_fixes.append(_fix_of_lesson(lesson))
        else:
            yield WITHDRAWN, lesson.path, True
    yield from hint_rows(FAILURE, known_fixes)

    yield DIGEST, "pitfalls", list(_pitfalls(project))
    yield DIGEST, "lessons", list(_digest_lessons(project))


def _excerpt(text: str, limit: int = _FIELD_LENGTH) -> str:
    return shorten(redact(text), limit)


def _hint(record: Defect | Lesson, lines: list[str]) -> Hint:
    text = "\n".join(lines)
    return Hint(name=record.id, text=text, source=record.path, written=noon_of(record.day))


def _past_defect(defect: Defect) -> CuedHint:
    def clause(text: str) -> str:
        return _excerpt(text, _CLAUSE_LENGTH).rstrip(".")

    title = f"{clause(defect.title)}. " if clause(defect.title) else ""
    line = (
        f"- {title}Mechanism: {defect.mechanism}. Cause: {clause(defect.cause)}. "
        f"Fix: {clause(defect.fix)}. ({defect.path})"
    )
    return _hint(defect, [line]), file_cues(defect.id, defect.possible_paths)


def _fix_of_defect(defect: Defect) -> CuedHint:
    lines = [
        f"- {_excerpt(defect.title or defect.mechanism, _TITLE_LENGTH)} ({defect.path})",
        f"  Cause: {_excerpt(defect.cause)}",
        f"  Fix: {_excerpt(defect.fix)}",
        f"  Where: {_excerpt(', '.join(texts_of(defect.where)), _WHERE_LENGTH)}",
    ]
    return _hint(defect, lines), error_cues(defect.id, map(redact, texts_of(defect.trigger)))


def _fix_of_lesson(lesson: Lesson) -> CuedHint:
    context = [", ".join(texts) for texts in lesson.context.values()]
    rows = {
        "Cause": lesson.cause,
        "Fix": lesson.remedy,
        "Seen with": ", ".join(context),
        "Needed until": lesson.text_of("until"),
    }
    lines = [f"- {_excerpt(lesson.summary, _TITLE_LENGTH)} ({lesson.path})"]
    lines += [f"  {label}: {_excerpt(text)}" for label, text in rows.items() if text]
    command = f"scarlog learn outcome {shell_word(lesson.id)} success"
    lines.append(f"  To record whether it helped: `{command}`, or `failure`.")
    triggers = map(redact, lesson.texts.get("trigger", ()))
    return _hint(lesson, lines), error_cues(lesson.id, triggers)


def _pitfalls(project: Project) -> Iterator[dict[str, object]]:
    for name, defects in project.by_mechanism.items():
        if name and len(defects) > 1:
            latest = _excerpt(oldest_first(defects)[-1].summary, _TITLE_LENGTH)
            mechanism = _excerpt(name, _MECHANISM_LENGTH)
            yield {
                "text": f"{mechanism}, {len(defects)} times; the latest: {latest}",
                "times": [noon_of(defect.day) for defect in defects],
            }


def _digest_lessons(project: Project) -> Iterator[dict[str, object]]:
    for lesson in project.lessons:
        if lesson.status == ACTIVE and lesson.outcome != "failure":
            yield {
                "id": lesson.id,
                "text": f"{_excerpt(lesson.summary, _TITLE_LENGTH)} ({lesson.path})",
                "written": noon_of(lesson.day),
                "confidence": lesson.confidence,
                "has_worked": lesson.kind == PATTERN or lesson.outcome == "success",
            }
