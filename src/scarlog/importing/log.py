"""Importing a Markdown log of bugs. The log itself is left as it is.

A bug with all seven fields becomes an entry. One with only a symptom, a cause and a fix becomes a
lesson, since the other fields are not ours to make up.
"""

import re

from scarlog.authoring.drafts import Drafts
from scarlog.base.digests import digest
from scarlog.base.errors import ScarlogError
from scarlog.base.text import listing, slug
from scarlog.importing.input_files import InputFile
from scarlog.importing.lesson_writer import LessonWriter
from scarlog.importing.log_labels import SYMPTOM
from scarlog.importing.log_parser import DATE, Log, LogEntry
from scarlog.importing.outcome import ImportOutcome
from scarlog.lessons.collection import validated
from scarlog.matching.field_text import blast_radius_fault
from scarlog.model.defects import DEFECT_FIELDS
from scarlog.model.lessons import ERROR_RESOLUTION
from scarlog.store.records.defects import field_fault
from scarlog.store.yaml.dates import read_date
from scarlog.store.yaml.write import document, dump

_SUFFIX_LENGTH = 4
_CODE_SPAN = r"`([^`]+)`"
_LIST_OF_CODE_SPANS = rf"{_CODE_SPAN}(?:(?:,| and|, and|;) {_CODE_SPAN})*"


def import_log(
    source: InputFile, log: Log, drafts: Drafts, lessons: LessonWriter, outcome: ImportOutcome
) -> None:
    for part in log.others:
        outcome.leave_out(source, part.line, "it has no field of a bug", part.heading)
    project = drafts.project
    ids_by_start: dict[str, list[str]] = {}  # by date and title
    for old_id in project.entry_ids:
        ids_by_start.setdefault(old_id[:-_SUFFIX_LENGTH], []).append(old_id)
    for entry in log.entries:
        if lessons.is_possible and _is_lesson(entry):
            _add_lesson(source, entry, lessons, outcome)
            continue
        try:
            record = _record(entry)
        except ValueError as error:
            outcome.leave_out(source, entry.line, str(error), entry.heading)
            continue
        new_id = _entry_id(entry, record)
        if new_id in project.entry_ids:
            continue
        path = f"{project.layout.defects}/{new_id}.yaml"
        drafts.put(path, document(record))
        outcome.imported.append(path)
        if "title" in record:
            for old_id in ids_by_start.get(new_id[:-_SUFFIX_LENGTH], ()):
                outcome.notes.append(
                    f"{new_id} has the date and title of {old_id}: "
                    "if it is a correction, delete that one"
                )
        if blast_radius_fault(entry.fields["blast_radius"]):
            outcome.notes.append(
                "some blast radii have no count; `scarlog check --update-baseline` accepts them"
            )


def _is_lesson(entry: LogEntry) -> bool:
    """A bug that lacks only a field or two is better completed."""
    has_story = all(entry.fields.get(name) for name in (SYMPTOM, "cause", "fix"))
    return has_story and len(_lacking(entry)) > 2


def _lacking(entry: LogEntry) -> list[str]:
    return [name for name in DEFECT_FIELDS if name not in entry.fields]


def _add_lesson(
    source: InputFile, entry: LogEntry, lessons: LessonWriter, outcome: ImportOutcome
) -> None:
    fields = dict(entry.fields)
    title, day = _title_and_date(entry.heading)
    try:
        record = {
            "kind": ERROR_RESOLUTION,
            "title": fields.pop("title", title),
            "date": read_date(day) if (day := fields.pop("date", day)) else "",
            "trigger": fields.pop(SYMPTOM),
            "root_cause": fields.pop("cause"),
            "fix": fields.pop("fix"),
            "where": _without_backticks(fields.pop("where", "")),
            "notes": "\n".join([*_as_notes(fields), *entry.rest]),
        }
        given = {name: value for name, value in record.items() if value}
        lessons.add(source, entry.line, validated(dump(given), "the bug"))
    except (ValueError, ScarlogError) as error:
        outcome.leave_out(source, entry.line, str(error), entry.heading)
        return
    lacking = listing([f"`{name}`" for name in _lacking(entry)])
    outcome.notes.append(
        f"the bugs in {source.shown} that lack {lacking} are lessons, not entries: "
        "`scarlog new --from COMMIT` makes an entry from a bug's fix"
    )


def _as_notes(fields: dict[str, str]) -> list[str]:
    return [f"{name.replace('_', ' ').capitalize()}: {text}" for name, text in fields.items()]


def _entry_id(entry: LogEntry, record: dict[str, object]) -> str:
    """The suffix comes from the content, so that importing twice adds nothing."""
    values = [entry.fields[name] for name in DEFECT_FIELDS]
    suffix = digest(*values)[:_SUFFIX_LENGTH]
    words = slug(str(record.get("title", ""))) or slug(entry.fields["mechanism"]) or "defect"
    if "date" in record:
        return f"{record['date']}-{words}-{suffix}"
    return f"{words}-{suffix}"


def _record(entry: LogEntry) -> dict[str, object]:
    """The entry as it is saved. Raises ValueError, saying what it lacks."""
    _require_fields(entry)
    fields = dict(entry.fields)
    heading_title, heading_date = _title_and_date(entry.heading)
    record: dict[str, object] = {"title": fields.pop("title", "") or heading_title}
    if day := fields.pop("date", "") or heading_date:
        record["date"] = read_date(day)
    for name in DEFECT_FIELDS:
        record[name] = fields.pop(name)
    symptom = {SYMPTOM: fields.pop(SYMPTOM)} if SYMPTOM in fields else {}
    record.update(fields)
    record["notes"] = "\n".join([*_as_notes(symptom), *entry.rest])
    for name in ("where", "pinned_by"):
        record[name] = _without_backticks(entry.fields[name])
    return {name: value for name, value in record.items() if value}


def _require_fields(entry: LogEntry) -> None:
    if entry.is_all_code:
        raise ValueError("its fields stand in a code block, which is not read; take them out of it")
    faults = []
    lacking = _lacking(entry)
    if len(lacking) > 1:
        faults.append(f"the fields {listing([f'`{name}`' for name in lacking])} are missing")
    for name in DEFECT_FIELDS:
        values = [entry.fields[name]] if name in entry.fields else None
        if (values or len(lacking) == 1) and (fault := field_fault(name, values)):
            faults.append(fault)
    if faults:
        raise ValueError("; ".join(faults))


def _title_and_date(heading: str) -> tuple[str, str]:
    date = DATE.search(heading)
    title = DATE.sub("", heading, count=1).replace("()", "").strip(" :—–-|")
    return title, date.group() if date else ""


def _without_backticks(text: str) -> str | list[str]:
    """A value that is only code spans becomes their contents. Any other stays as it is."""
    if not re.fullmatch(_LIST_OF_CODE_SPANS, text):
        return text
    spans: list[str] = re.findall(_CODE_SPAN, text)
    return spans[0] if len(spans) == 1 else spans
