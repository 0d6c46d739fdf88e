"""Reading a Markdown log of bugs. A field is a labelled line, a sub-heading or a table's column."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from scarlog.importing.log_labels import SYMPTOM, field_for, label_of
from scarlog.model.defects import DEFECT_FIELDS
from scarlog.store.instructions.markdown import block_tokens, code_lines

# As in `- **Found by:** review`, or `| Found by | review |`.
_FIELD = re.compile(
    r"[\s>|]*"  # indentation, a quotation or the start of a table row
    r"(?:[-*+]\s+|\d+[.)]\s+)?"  # a list marker
    r"[*_`]*(?P<name>[A-Za-z][A-Za-z ()_-]{1,20}?)[*_`]*\s*"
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
_CELL_BORDER = re.compile(r"(?<!\\)\|")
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
    def tells_a_story(self) -> bool:
        """Whether it has two of a symptom, a cause and a fix."""
        return len(self.fields.keys() & {SYMPTOM, "cause", "fix"}) >= 2

    def use_our_names(self) -> None:
        """Where two labels mean one field, such as Fix and Solution, the second is a note."""
        for label in list(self.fields):
            name = field_for(label)
            if name in self.fields and name != label:
                self.rest.append(
                    f"{label.replace('_', ' ').capitalize()}: {self.fields.pop(label)}"
                )
            else:
                self.fields[name] = self.fields.pop(label)

    @property
    def is_all_code(self) -> bool:
        """Whether its fields all stand in a code block."""
        return self.field_count == 0 and len(self.in_code) == len(DEFECT_FIELDS)

    @property
    def is_dated_code(self) -> bool:
        """Without a date, such a block may be an example or a template."""
        return self.is_all_code and DATE.search(self.heading) is not None


class Log(NamedTuple):
    entries: list[LogEntry]
    others: list[LogEntry]  # the parts with text and no field


def read_log(text: str, loose: bool) -> Log | None:
    """None if the text is no log. With `loose`, a symptom and its fix are enough to make it one."""
    code = code_lines(block_tokens(text))
    reader = _LogReader()
    for index, line in enumerate(text.split("\n")):
        if index in code:
            reader.read_code(line)
        else:
            reader.read_prose(index + 1, line)
    is_log = False
    for part in reader.parts:
        has_our_labels = part.field_count >= _FEWEST_FIELDS or part.is_dated_code
        part.use_our_names()
        is_log |= has_our_labels or (loose and part.tells_a_story)
    return _join_subsections(reader.parts) if is_log else None


class _LogReader:
    """Starts a new part at each heading, horizontal rule or repeated field."""

    def __init__(self) -> None:
        self.parts = [LogEntry(line=1)]
        self._open_field = ""  # the field that the next line may continue
        self._is_block = False  # its label stands alone, and its text follows up to the next label
        self._columns: list[str] = []  # the labels of a table that has one bug in each row

    @property
    def _current(self) -> LogEntry:
        return self.parts[-1]

    def read_code(self, line: str) -> None:
        self._current.rest.append(line)
        name, _ = _parse_field(line)
        if field_for(name) in DEFECT_FIELDS:
            self._current.in_code.add(field_for(name))
        if not self._is_block:
            self._open_field = ""

    def read_prose(self, number: int, line: str) -> None:
        name, value = _parse_field(line)
        heading = _HEADING.fullmatch(line)
        if self._read_row(number, line):
            return
        if field_for(label := label_of(heading["text"] if heading else line)) and self._may_open(
            label, heading
        ):
            self._add_field(number, label, "")
        elif heading:
            self._start(LogEntry(number, heading["text"], level=len(heading["hashes"])))
        elif _HORIZONTAL_RULE.fullmatch(line):
            self._start(LogEntry(number))
        elif field_for(name):
            self._add_field(number, name, value)
        elif not line.strip():
            if not self._is_block:
                self._open_field = ""
        elif self._open_field and self._continues(line):
            fields = self._current.fields
            fields[self._open_field] = f"{fields[self._open_field]} {line.strip()}".strip()
        elif re.search(r"\w", line):
            self._current.rest.append(line)
            self._open_field = ""

    def _may_open(self, label: str, heading: re.Match[str] | None) -> bool:
        """Whether a label that stands alone opens a field: a sub-heading of the bug does."""
        is_below_title = not heading or 0 < self._current.level < len(heading["hashes"])
        return is_below_title and label not in self._current.fields and not self._is_complete

    def _continues(self, line: str) -> bool:
        if self._is_block:
            return not re.match(r"(?:[-*+] )?\*\*[^*]{1,30}(?::\*\*|\*\*:)", line)  # another label
        return not line.startswith(_ITEM_OR_ROW_STARTS)

    def _read_row(self, number: int, line: str) -> bool:
        """Whether the line belongs to a table with one bug in each row."""
        cells = [cell.strip() for cell in _CELL_BORDER.split(line.strip().strip("|"))]
        labels = [label_of(cell) for cell in cells]
        if len(cells) < 3:
            self._columns = []
        elif not self._columns and len(set(filter(field_for, labels))) >= 3:
            self._columns = labels
        elif self._columns and re.search(r"\w", line):
            self._start(LogEntry(number))
            for label, cell in zip_longest(self._columns, cells, fillvalue=""):
                if cell and field_for(label) and label not in self._current.fields:
                    self._current.fields[label] = cell
                elif cell:
                    self._current.rest.append(f"{label}: {cell}")
            self._start(LogEntry(number + 1))
        return bool(self._columns)

    @property
    def _is_complete(self) -> bool:
        return self._current.field_count == len(DEFECT_FIELDS)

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
        self._is_block = not value

    def _heads_the_next_entry(self, name: str) -> bool:
        """A title or a date does, if it stands apart from an entry that is complete."""
        return name in ("title", "date") and self._is_complete and not self._open_field


def _parse_field(line: str) -> tuple[str, str]:
    """The name and the value. Both are empty if the line does not look like a field."""
    match = _FIELD.fullmatch(line)
    if not match:
        return "", ""
    value = match["value"].strip()
    is_table_row = "|" in line[:2]
    if is_table_row:
        value = value.removesuffix("|").strip()
    return label_of(match["name"]), value


def _join_subsections(parts: list[LogEntry]) -> Log:
    """A part without fields joins the entry whose heading it stands under."""
    entries = []
    others = []
    above: LogEntry | None = None
    for part in parts:
        is_subsection = above is not None and 0 < above.level < part.level
        is_bug = part.field_count or part.is_dated_code
        if is_bug or ((part.is_all_code or SYMPTOM in part.fields) and not is_subsection):
            entries.append(part)
            above = part
        elif above and is_subsection:
            above.rest.append(f"{part.heading}:")
            above.rest += [f"{name}: {text}" for name, text in part.fields.items()]
            above.rest += part.rest
        else:
            above = None
            if part.rest or part.fields:
                others.append(part)
    return Log(entries, others)
