"""The two small bundles of lessons: the project's for prompts, and the personal ones."""

from collections.abc import Iterator

from scarlog.bundling.hint_rows import hint_rows
from scarlog.bundling.lesson_hints import (
    hints_for_errors,
    hints_for_files,
    hints_for_prompts,
    status_rows,
)
from scarlog.credentials.scan import redact
from scarlog.local.bundle import POLICY, Row
from scarlog.local.personal import PersonalFolder
from scarlog.matching.hints import FAILURE, FILE, PROMPT
from scarlog.model.findings import errors_among
from scarlog.store.project import Project
from scarlog.store.records.personal_lessons import read_personal_lessons

_MOST_FAULTS = 3


def lesson_rows(project: Project) -> Iterator[Row]:
    """They are apart from the entries, so that a prompt does not wait for a look at each entry."""
    return hint_rows(PROMPT, hints_for_prompts(project.lessons))


def personal_rows(folder: PersonalFolder) -> Iterator[Row]:
    lessons, faults = read_personal_lessons(folder)
    # `check` never reads these files, so the hooks have to report their faults.
    messages = [redact(fault.located) for fault in errors_among(faults)]
    yield POLICY, "faults", messages[:_MOST_FAULTS]
    yield from hint_rows(PROMPT, hints_for_prompts(lessons))
    yield from hint_rows(FILE, hints_for_files(lessons))
    yield from hint_rows(FAILURE, hints_for_errors(lessons))
    yield from status_rows(lessons)
