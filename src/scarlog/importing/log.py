"""Importing a Markdown log of seven-line entries. The log itself is left as it is."""

import re

from scarlog.authoring.drafts import Drafts
from scarlog.base.digests import digest
from scarlog.base.text import slug
from scarlog.importing.input_files import InputFile
from scarlog.importing.log_parser import DATE, LogEntry
from scarlog.importing.outcome import ImportOutcome
from scarlog.matching.field_text import blast_radius_fault
from scarlog.model.defects import DEFECT_FIELDS
from scarlog.store.records.defects import field_fault
from scarlog.store.yaml.dates import read_date
from scarlog.store.yaml.write import document

_SUFFIX_LENGTH = 4
_CODE_SPAN = r"`([^`]+)`"
_LIST_OF_CODE_SPANS = rf"{_CODE_SPAN}(?:(?:,| and|, and|;) {_CODE_SPAN})*"


def import_log(
    source: InputFile, entries: list[LogEntry], drafts: Drafts, outcome: ImportOutcome
) -> None:
    project = drafts.project
    ids_by_start: dict[str, list[str]] = {}  # by date and title
    for old_id in project.entry_ids:
        ids_by_start.setdefault(old_id[:-_SUFFIX_LENGTH], []).append(old_id)
    for entry in entries:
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
    record.update(fields)
    record["notes"] = "\n".join(entry.rest)
    for name in ("where", "pinned_by"):
        record[name] = _without_backticks(entry.fields[name])
    return {name: value for name, value in record.items() if value}


def _require_fields(entry: LogEntry) -> None:
    if entry.is_all_code:
        raise ValueError("its fields stand in a code block, which is not read; take them out of it")
    faults = []
    for name in DEFECT_FIELDS:
        values = [entry.fields[name]] if name in entry.fields else None
        if fault := field_fault(name, values):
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
