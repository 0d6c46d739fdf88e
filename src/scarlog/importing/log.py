"""Importing a Markdown log of seven-line entries. The log itself is left as it is."""

import re
from dataclasses import dataclass, field

from scarlog.authoring.drafts import Drafts
from scarlog.base.digests import digest
from scarlog.base.text import slug
from scarlog.importing.outcome import InputFile, Left, Outcome
from scarlog.matching.field_text import blast_radius_fault
from scarlog.model.defects import DEFECT_FIELDS, DEFECT_KEYS
from scarlog.store.instructions.markdown import block_tokens, code_lines
from scarlog.store.records.defects import field_fault
from scarlog.store.yaml.dates import read_date
from scarlog.store.yaml.fields import field_name
from scarlog.store.yaml.write import dump

_FIELD = re.compile(
    r"[\s>|]*(?:[-*+]\s+|\d+[.)]\s+)?[*_`]*([A-Za-z][A-Za-z _-]{1,14}?)[*_`]*\s*(?::(?:\*\*|__|\*(?= ))?|\|)(.*)"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d? [A-Z][a-z]+ \d{4}")
_SPELLINGS = {"root_cause": "cause", "pinned": "pinned_by", "found": "found_by"}


@dataclass
class Entry:
    line: int
    heading: str = ""
    level: int = 0  # of that heading
    fields: dict[str, str] = field(default_factory=dict)
    rest: list[str] = field(default_factory=list)  # its other text, with its code blocks
    in_code: set[str] = field(default_factory=set)  # the names of fields that stand in those blocks

    @property
    def is_all_code(self) -> bool:
        """Whether its fields all stand in a code block."""
        return self.fields.keys().isdisjoint(DEFECT_FIELDS) and len(self.in_code) == len(
            DEFECT_FIELDS
        )

    @property
    def is_dated_code(self) -> bool:
        """Without a date, such a block may be an example or a template."""
        return self.is_all_code and _DATE.search(self.heading) is not None


def read_log(text: str) -> list[Entry]:
    """An entry ends at a heading, at a rule, or where one of its fields comes again."""
    entries, open_field = [Entry(1)], ""
    code = code_lines(block_tokens(text))
    for number, line in enumerate(text.split("\n"), 1):
        entry, found = entries[-1], _FIELD.fullmatch(line)
        name = _SPELLINGS.get(field_name(found[1]), field_name(found[1])) if found else ""
        heading = re.fullmatch(r"(#{1,6})\s+(.*?)[\s#]*|[-*_]{3,}\s*", line)
        if number - 1 in code:
            entry.rest.append(line)
            entry.in_code |= {name} & {*DEFECT_FIELDS}
            open_field = ""
        elif heading:
            entries.append(Entry(number, heading[2] or "", len(heading[1] or "")))
            open_field = ""
        elif found and name in DEFECT_KEYS:
            value = found[2].strip().removesuffix("|" if "|" in line[:2] else "").strip()
            if name == open_field and len(entry.fields) > 1:  # one field on two lines
                value = f"{entry.fields[name]}; {value}"
            elif name in entry.fields or (
                name in ("title", "date")
                and entry.fields.keys() >= {*DEFECT_FIELDS}
                and not open_field
            ):
                entries.append(entry := Entry(number))
            entry.fields[name], open_field = value, name
        elif not line.strip():
            open_field = ""
        elif open_field and not re.match(r"[-*+|]", line):
            entry.fields[open_field] = f"{entry.fields[open_field]} {line.strip()}".strip()
        elif re.search(r"\w", line):
            entry.rest.append(line)
            open_field = ""
    is_log = any(
        len(entry.fields.keys() & DEFECT_FIELDS) >= 3 or entry.is_dated_code for entry in entries
    )
    return _with_subsections(entries) if is_log else []


def _with_subsections(parts: list[Entry]) -> list[Entry]:
    """The parts that have a field. One that has none belongs to the entry whose heading it stands under."""
    entries: list[Entry] = []
    above = None
    for part in parts:
        is_subsection = above is not None and 0 < above.level < part.level
        if (
            part.fields.keys() & DEFECT_FIELDS
            or part.is_dated_code
            or (part.is_all_code and not is_subsection)
        ):
            entries.append(above := part)
        elif above and is_subsection:
            above.rest += [
                f"{part.heading}:",
                *(f"{name}: {text}" for name, text in part.fields.items()),
                *part.rest,
            ]
        else:
            above = None
    return entries


def import_log(source: InputFile, entries: list[Entry], drafts: Drafts, outcome: Outcome) -> None:
    project = drafts.project
    by_title: dict[str, list[str]] = {}  # the ids without their suffix
    for old in project.entry_ids:
        by_title.setdefault(old[:-4], []).append(old)
    for entry in entries:
        try:
            record = _record(entry)
        except ValueError as error:
            outcome.left.append(Left(source.shown, entry.line, str(error), entry.heading))
            continue
        # The suffix comes from the content, so that importing twice adds nothing.
        suffix = digest(*(entry.fields[name] for name in DEFECT_FIELDS))[:4]
        words = slug(str(record.get("title", ""))) or slug(entry.fields["mechanism"]) or "defect"
        name = "-".join(str(part) for part in (record.get("date"), words, suffix) if part)
        if name not in project.entry_ids:
            drafts.put(path := f"{project.layout.defects}/{name}.yaml", dump(record))
            outcome.imported.append(path)
            for old in by_title.get(name[:-4], ()) if "title" in record else ():
                outcome.notes.append(
                    f"{name} has the date and title of {old}: if it is a correction, delete that one"
                )
            if blast_radius_fault(entry.fields["blast_radius"]):
                outcome.notes.append(
                    "some blast radii have no count; `scarlog check --update-baseline` accepts them"
                )


def _record(entry: Entry) -> dict[str, object]:
    """Raises ValueError, saying what the entry lacks."""
    if entry.is_all_code:
        raise ValueError("its fields stand in a code block, which is not read; take them out of it")
    fields = dict(entry.fields)
    faults = [
        field_fault(name, [fields[name]] if name in fields else None) for name in DEFECT_FIELDS
    ]
    if any(faults):
        raise ValueError("; ".join(filter(None, faults)))
    dated = _DATE.search(entry.heading)
    title = fields.pop("title", "") or _DATE.sub("", entry.heading, count=1).replace(
        "()", ""
    ).strip(" :—–-|")
    day = fields.pop("date", "") or (dated[0] if dated else "")
    record: dict[str, object] = {"title": title, "date": read_date(day) if day else ""}
    record |= (
        {name: fields.pop(name) for name in DEFECT_FIELDS}
        | fields
        | {"notes": "\n".join(entry.rest)}
    )
    for name in ("where", "pinned_by"):
        if spans := _only_code(entry.fields[name]):
            record[name] = spans[0] if len(spans) == 1 else spans
    return {name: value for name, value in record.items() if value}


def _only_code(text: str) -> list[str]:
    """The code spans of a value that is nothing but a list of them."""
    return (
        re.findall(r"`([^`]+)`", text)
        if re.fullmatch(r"`[^`]+`(?:(?:,| and|, and|;) `[^`]+`)*", text)
        else []
    )
