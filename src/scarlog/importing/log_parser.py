"""Reading a Markdown log of seven-line entries."""

import re
from dataclasses import dataclass, field

from scarlog.model.defects import DEFECT_FIELDS, DEFECT_KEYS
from scarlog.store.instructions.markdown import block_tokens, code_lines
from scarlog.store.yaml.fields import field_name

# As in `- **Found by:** review`, or `| Found by | review |`.
_FIELD = re.compile(
    r"[\s>|]*"  # indentation, a quotation or the start of a table row
    r"(?:[-*+]\s+|\d+[.)]\s+)?"  # a list marker
    r"[*_`]*(?P<name>[A-Za-z][A-Za-z _-]{1,14}?)[*_`]*\s*"
    r"(?::(?:\*\*|__|\*(?= ))?|\|)"  # a colon, which may be inside the emphasis, or a table's bar
    r"(?P<value>.*)"
)
_HEADING = re.compile(r"(?P<hashes>#{1,6})\s+(?P<text>.*?)[\s#]*")
_HORIZONTAL_RULE = re.compile(r"[-*_]{3,}\s*")
_ITEM_OR_ROW_STARTS = ("-", "*", "+", "|")
DATE = re.compile(
    r"\d{4}-\d\d-\d\d"  # 2026-11-03
    r"|\d\d?[./]\d\d?[./]\d{4}"  # 3.11.2026
    r"|\d\d? [A-Z][a-z]+ \d{4}"  # 3 November 2026
)
_FIELD_ALIASES = {"root_cause": "cause", "pinned": "pinned_by", "found": "found_by"}
_FEWEST_FIELDS = 3  # a text is a log if one of its parts has this many


@dataclass
class LogEntry:
    line: int
    heading: str = ""
    level: int = 0  # of that heading
    fields: dict[str, str] = field(default_factory=dict)
    rest: list[str] = field(default_factory=list)  # its other text, with its code blocks
    in_code: set[str] = field(default_factory=set)  # the names of fields that stand in those blocks

    @property
    def field_count(self) -> int:
        """How many of the seven required fields it has."""
        return len(self.fields.keys() & DEFECT_FIELDS)

    @property
    def is_all_code(self) -> bool:
        """Whether its fields all stand in a code block."""
        return self.field_count == 0 and len(self.in_code) == len(DEFECT_FIELDS)

    @property
    def is_dated_code(self) -> bool:
        """Without a date, such a block may be an example or a template."""
        return self.is_all_code and DATE.search(self.heading) is not None


def read_log(text: str) -> list[LogEntry]:
    """The entries, or none if the text is no log."""
    code = code_lines(block_tokens(text))
    reader = _LogReader()
    for index, line in enumerate(text.split("\n")):
        if index in code:
            reader.read_code(line)
        else:
            reader.read_prose(index + 1, line)
    if any(part.field_count >= _FEWEST_FIELDS or part.is_dated_code for part in reader.parts):
        return _join_subsections(reader.parts)
    return []


class _LogReader:
    """Starts a new part at each heading, horizontal rule or repeated field."""

    def __init__(self) -> None:
        self.parts = [LogEntry(line=1)]
        self._open_field = ""  # the field that the next line may continue

    @property
    def _current(self) -> LogEntry:
        return self.parts[-1]

    def read_code(self, line: str) -> None:
        self._current.rest.append(line)
        name, _ = _parse_field(line)
        if name in DEFECT_FIELDS:
            self._current.in_code.add(name)
        self._open_field = ""

    def read_prose(self, number: int, line: str) -> None:
        name, value = _parse_field(line)
        if heading := _HEADING.fullmatch(line):
            self._start(LogEntry(number, heading["text"], level=len(heading["hashes"])))
        elif _HORIZONTAL_RULE.fullmatch(line):
            self._start(LogEntry(number))
        elif name in DEFECT_KEYS:
            self._add_field(number, name, value)
        elif not line.strip():
            self._open_field = ""
        elif self._open_field and not line.startswith(_ITEM_OR_ROW_STARTS):
            fields = self._current.fields
            fields[self._open_field] = f"{fields[self._open_field]} {line.strip()}".strip()
        elif re.search(r"\w", line):
            self._current.rest.append(line)
            self._open_field = ""

    def _start(self, part: LogEntry) -> None:
        self.parts.append(part)
        self._open_field = ""

    def _add_field(self, number: int, name: str, value: str) -> None:
        fields = self._current.fields
        if name == self._open_field and len(fields) > 1:  # one field on two lines
            value = f"{fields[name]}; {value}"
        elif name in fields or self._heads_the_next_entry(name):
            self._start(LogEntry(number))
        self._current.fields[name] = value
        self._open_field = name

    def _heads_the_next_entry(self, name: str) -> bool:
        """A title or a date does, if it stands apart from an entry that is complete."""
        is_complete = self._current.field_count == len(DEFECT_FIELDS)
        return name in ("title", "date") and is_complete and not self._open_field


def _parse_field(line: str) -> tuple[str, str]:
    """The name and the value. Both are empty if the line does not look like a field."""
    match = _FIELD.fullmatch(line)
    if not match:
        return "", ""
    name = field_name(match["name"])
    value = match["value"].strip()
    is_table_row = "|" in line[:2]
    if is_table_row:
        value = value.removesuffix("|").strip()
    return _FIELD_ALIASES.get(name, name), value


def _join_subsections(parts: list[LogEntry]) -> list[LogEntry]:
    """The parts that have fields. One without joins the entry whose heading it stands under."""
    entries = []
    above: LogEntry | None = None
    for part in parts:
        is_subsection = above is not None and 0 < above.level < part.level
        if part.field_count or part.is_dated_code or (part.is_all_code and not is_subsection):
            entries.append(part)
            above = part
        elif above and is_subsection:
            above.rest.append(f"{part.heading}:")
            above.rest += [f"{name}: {text}" for name, text in part.fields.items()]
            above.rest += part.rest
        else:
            above = None
    return entries
