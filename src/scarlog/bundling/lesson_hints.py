"""Lessons as hints: for an error, for a file and for a prompt, and as lines of the digest."""

from collections.abc import Iterable, Iterator

from scarlog.base.text import shell_word
from scarlog.bundling.hint_rows import CuedHint, excerpt
from scarlog.credentials.scan import redact
from scarlog.local.ageing import noon_of
from scarlog.local.bundle import DIGEST, WITHDRAWN, Row
from scarlog.matching.error_output import patterns_of
from scarlog.matching.field_text import file_of, files_in
from scarlog.matching.hints import Hint, error_cues, file_cues, tag_cues
from scarlog.matching.tags import is_generic_tag
from scarlog.model.lessons import (
    ACTIVE,
    CORRECTION,
    DECISION,
    NOT_STATED,
    PATTERN,
    PROMOTED,
    Lesson,
)

_OFFERED_AT_A_FAILURE = (ACTIVE, PROMOTED)

# The most characters that a hint shows of each.
_TITLE_LENGTH = 120
_CLAUSE_LENGTH = 240
_FIELD_LENGTH = 600


def hints_for_errors(lessons: Iterable[Lesson]) -> Iterator[CuedHint]:
    for lesson in lessons:
        if lesson.status in _OFFERED_AT_A_FAILURE:
            triggers = map(redact, lesson.texts.get("trigger", ()))
            yield _hint(lesson, _as_fix(lesson)), error_cues(lesson.id, triggers)


def hints_for_files(lessons: Iterable[Lesson]) -> Iterator[CuedHint]:
    for lesson in _in_force(lessons):
        # A file's name may hold a comma, so each text counts whole as well as in parts.
        paths = dict.fromkeys([*files_in(lesson.where), *map(file_of, lesson.where)])
        folders = [f"{path.rstrip('/')}/" for path in paths]
        # An entry may have the same id, and hints of one kind share their names.
        hint = _hint(lesson, _as_advice(lesson), name=f"lesson:{lesson.id}")
        yield hint, file_cues(hint.name, dict.fromkeys([*paths, *folders]))


def hints_for_prompts(lessons: Iterable[Lesson]) -> Iterator[CuedHint]:
    """By its tags, and by its trigger where a prompt pastes that or describes the bug with it."""
    for lesson in _in_force(lessons):
        phrases = [tag for tag in lesson.tags if not is_generic_tag(tag)]
        phrases += [text for text in lesson.texts.get("trigger", ()) if patterns_of(text)]
        hint = _hint(lesson, _as_advice(lesson), name=f"lesson:{lesson.id}")
        yield hint, tag_cues(hint.name, map(redact, phrases))


def status_rows(lessons: list[Lesson]) -> Iterator[Row]:
    """Which lessons are withdrawn, and which the digest may name."""
    for lesson in lessons:
        if lesson.status not in _OFFERED_AT_A_FAILURE:
            yield WITHDRAWN, lesson.path, True
    yield DIGEST, "lessons", list(_digest_lessons(lessons))


def _in_force(lessons: Iterable[Lesson]) -> list[Lesson]:
    """Not a promoted one, whose rule speaks for it, or one that a fault has left empty."""
    active = [lesson for lesson in lessons if lesson.status == ACTIVE]
    return [lesson for lesson in active if lesson.kind and lesson.summary]


def _hint(lesson: Lesson, lines: list[str], name: str = "") -> Hint:
    return Hint(
        name=name or lesson.id,
        text="\n".join(lines),
        source=lesson.path,
        written=noon_of(lesson.day),
        is_lesson=True,
    )


def _heading(lesson: Lesson) -> str:
    return f"{excerpt(lesson.summary, _TITLE_LENGTH)} ({lesson.path})"


def _conditions(lesson: Lesson) -> dict[str, str]:
    context = [", ".join(texts) for texts in lesson.context.values()]
    return {"Seen with": ", ".join(context), "Needed until": lesson.text_of("until")}


def _lines(lesson: Lesson, rows: dict[str, str], limit: int) -> list[str]:
    lines = [f"- {_heading(lesson)}"]
    if lesson.is_personal:
        lines.append("  This is the user's personal lesson: copy none of it into the repository.")
    for label, text in rows.items():
        if text and text != NOT_STATED:
            lines.append(f"  {label}: {excerpt(text, limit)}")
    return lines


def _as_fix(lesson: Lesson) -> list[str]:
    rows = {"Cause": lesson.cause, "Fix": lesson.remedy, **_conditions(lesson)}
    command = f"scarlog learn outcome {shell_word(lesson.id)} success"
    closing = f"  To record whether it helped: `{command}`, or `failure`."
    return [*_lines(lesson, rows, _FIELD_LENGTH), closing]


def _as_advice(lesson: Lesson) -> list[str]:
    """Shorter than `_as_fix`, since nothing has failed yet."""
    label = {CORRECTION: "The user wanted", DECISION: "Decided"}.get(lesson.kind, "Do")
    rows = {label: lesson.remedy, "Instead of": lesson.text_of("original"), "Why": lesson.cause}
    rows = {name: text for name, text in rows.items() if text != lesson.summary}
    rows.update(_conditions(lesson))
    if lesson.outcome not in ("", "pending"):
        rows["Outcome"] = "; ".join(filter(None, [lesson.outcome, lesson.text_of("result")]))
    return _lines(lesson, rows, _CLAUSE_LENGTH)


def _digest_lessons(lessons: list[Lesson]) -> Iterator[dict[str, object]]:
    for lesson in lessons:
        if lesson.status == ACTIVE and lesson.outcome != "failure":
            yield {
                "id": lesson.id,
                "text": _heading(lesson),
                "written": noon_of(lesson.day),
                "confidence": lesson.confidence,
                "has_worked": lesson.kind == PATTERN or lesson.outcome == "success",
            }
