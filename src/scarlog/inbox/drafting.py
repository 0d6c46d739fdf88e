"""The fields of a record that a capture shows. The others take judgement."""

import re
from typing import Any, NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.text import first_line, shorten
from scarlog.local.captures import USER_CORRECTION, Capture
from scarlog.matching.correction_text import instruction_and_reason, says_what_to_do
from scarlog.model.lessons import CORRECTION, ERROR_RESOLUTION, KINDS, NOT_STATED, known_kind

DEFECT = "defect"
_QUOTE_LENGTH = 200
_FAILED_PYTEST = r"(?m)^FAILED (?P<test>\S+::[^\s\[]+)"  # without its parameters


class PartialRecord(NamedTuple):
    kind: str  # DEFECT, or a kind of lesson
    fields: dict[str, Any]


def draft_from(capture: Capture, typed_kind: str | None, force: bool) -> PartialRecord:
    """By default an episode becomes an entry, and a correction a lesson."""
    if capture.record:
        message = f"{capture.id} was accepted already, as {capture.record}"
        raise ScarlogError(message, "edit that file")
    kind = typed_kind or (CORRECTION if capture.kind == USER_CORRECTION else DEFECT)
    if kind == DEFECT:
        return PartialRecord(kind, _without_empty(_entry_fields(capture)))
    kind = known_kind(kind)
    if kind == ERROR_RESOLUTION and capture.files and not force:
        raise ScarlogError(
            "this error was fixed in the repository's own files, so it is a defect entry",
            "accept it without `--as`; if the cause lay outside the repository, add `--force`",
        )
    return PartialRecord(kind, _without_empty(_lesson_fields(capture, kind)))


def _without_empty(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value and value != [""]}


def _entry_fields(capture: Capture) -> dict[str, Any]:
    if capture.kind == USER_CORRECTION:
        return {"found_by": f"the user: {shorten(capture.error, _QUOTE_LENGTH)}"}
    fields = {
        "title": shorten(first_line(capture.error)),
        "found_by": f"`{shorten(capture.command, _QUOTE_LENGTH)}` failed",
        "where": capture.files.splitlines(),
        "fix": capture.fix,
        "trigger": capture.error,
    }
    failed_test = re.search(_FAILED_PYTEST, capture.output)
    if failed_test and capture.resolved:
        fields["pinned_by"] = [failed_test["test"]]
    return fields


def _lesson_fields(capture: Capture, kind: str) -> dict[str, Any]:
    remedy = KINDS[kind].remedy
    fields: dict[str, Any] = {"kind": kind, "where": capture.files.splitlines()}
    if capture.kind != USER_CORRECTION:
        return fields | {"trigger": [capture.error], remedy: [capture.fix]}
    fields[remedy] = [capture.error]
    if kind == CORRECTION:
        instruction, reason = instruction_and_reason(capture.error)
        if says_what_to_do(instruction):
            fields["title"] = shorten(instruction)
        fields["original"] = [capture.output or NOT_STATED]
        fields["why"] = [reason or NOT_STATED]
    return fields
