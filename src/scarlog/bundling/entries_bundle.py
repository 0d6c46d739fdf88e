"""The bundle of the entries and lessons: the hints for files and failures, and the digest."""

from collections.abc import Iterator

from scarlog.base.stamps import presence_of
from scarlog.bundling.hint_rows import CuedHint, excerpt, hint_rows
from scarlog.bundling.lesson_hints import hints_for_errors, hints_for_files, status_rows
from scarlog.credentials.scan import redact
from scarlog.local.ageing import noon_of
from scarlog.local.bundle import DIGEST, PLACES, Row
from scarlog.matching.hints import FAILURE, FILE, Hint, error_cues, file_cues
from scarlog.model.defects import Defect, oldest_first
from scarlog.model.fields import texts_of
from scarlog.store.following.places import followed_defects, watched_paths, where_now
from scarlog.store.project import Project

# The most characters that a hint shows of each.
_MECHANISM_LENGTH = 60
_TITLE_LENGTH = 120
_WHERE_LENGTH = 200
_CLAUSE_LENGTH = 240
_FIELD_LENGTH = 600


def entry_rows(project: Project) -> Iterator[Row]:
    yield PLACES, "", presence_of(project.repo.root, watched_paths(project))
    defects = followed_defects(project)
    lessons = [lesson._replace(where=where_now(project, lesson)) for lesson in project.lessons]
    yield from hint_rows(FILE, [*map(_past_defect, defects), *hints_for_files(lessons)])

    known_fixes = [_fix_of_defect(defect) for defect in defects if defect.trigger]
    yield from hint_rows(FAILURE, [*known_fixes, *hints_for_errors(lessons)])

    yield DIGEST, "pitfalls", list(_pitfalls(project))
    yield from status_rows(lessons)


def _hint(defect: Defect, lines: list[str]) -> Hint:
    text = "\n".join(lines)
    return Hint(name=defect.id, text=text, source=defect.path, written=noon_of(defect.day))


def _past_defect(defect: Defect) -> CuedHint:
    def clause(text: str) -> str:
        return excerpt(text, _CLAUSE_LENGTH).rstrip(".")

    title = f"{clause(defect.title)}. " if clause(defect.title) else ""
    line = (
        f"- {title}Mechanism: {defect.mechanism}. Cause: {clause(defect.cause)}. "
        f"Fix: {clause(defect.fix)}. ({defect.path})"
    )
    return _hint(defect, [line]), file_cues(defect.id, defect.possible_paths)


def _fix_of_defect(defect: Defect) -> CuedHint:
    lines = [
        f"- {excerpt(defect.title or defect.mechanism, _TITLE_LENGTH)} ({defect.path})",
        f"  Cause: {excerpt(defect.cause, _FIELD_LENGTH)}",
        f"  Fix: {excerpt(defect.fix, _FIELD_LENGTH)}",
        f"  Where: {excerpt(', '.join(texts_of(defect.where)), _WHERE_LENGTH)}",
    ]
    return _hint(defect, lines), error_cues(defect.id, map(redact, texts_of(defect.trigger)))


def _pitfalls(project: Project) -> Iterator[dict[str, object]]:
    for name, defects in project.by_mechanism.items():
        if name and len(defects) > 1:
            latest = excerpt(oldest_first(defects)[-1].summary, _TITLE_LENGTH)
            mechanism = excerpt(name, _MECHANISM_LENGTH)
            yield {
                "text": f"{mechanism}, {len(defects)} times; the latest: {latest}",
                "times": [noon_of(defect.day) for defect in defects],
            }
