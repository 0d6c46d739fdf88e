"""Typed access to one YAML mapping, collecting a finding for each field that is malformed."""

import re
from collections.abc import Iterable

from scarlog.base.errors import NewerFormat, Unreadable
from scarlog.base.layout import FORMAT_VERSION
from scarlog.base.text import listing, nearest
from scarlog.model.fields import Value, texts_of
from scarlog.model.findings import ERROR, WHOLE_FILE, Finding, Span
from scarlog.store.yaml.dates import read_date
from scarlog.store.yaml.read import Node, repeated_key

_VERSION = r"[1-9]\d{0,8}(\.\d+)?"
_WHOLE_NUMBER = r"\d{1,15}|\d{1,3}(?:[,_ ]\d{3}){1,4}"  # 25000, or in groups such as 25,000
_MISSPELLING_CUTOFF = 0.73  # how similar a key must be to a field to count as a typo of it


def field_name(key: str) -> str:
    """`Found by` and `blast-radius` are the keys `found_by` and `blast_radius`."""
    if key.isidentifier() and key.islower():
        return key
    return re.sub(r"[\s_-]+", "_", key.strip().lower())


def mapping_of(node: Node, what: str) -> dict[str, Node]:
    if node.is_null:
        return {}
    if not isinstance(node.value, dict):
        problem = f"{what} must be a set of `key: value` lines"
        raise Unreadable(problem, "put a space after each colon", node.line)
    return node.value


def by_field(node: Node, what: str) -> dict[str, Node]:
    """The values of a mapping, by the `field_name` of their keys."""
    nodes: dict[str, Node] = {}
    for key, child in mapping_of(node, what).items():
        name = field_name(key)
        if name in nodes:
            raise repeated_key(name, nodes[name].line, child.line)
        nodes[name] = child
    return nodes


def list_of(node: Node | None, what: str) -> list[Node]:
    if node is None or node.is_null:
        return []
    if not isinstance(node.value, list):
        raise Unreadable(f"{what} must be a list", "start each item with `- `", node.line)
    return node.value


class Fields:
    """The fields of one record. Reading a malformed one adds a finding to `faults`.

    `check` is the check that reports those findings, and `owner` names the record in the baseline.
    """

    def __init__(self, node: Node, what: str, path: str, check: str, faults: list[Finding]) -> None:
        self.path = path
        self.check = check
        self.faults = faults
        self.owner = path
        self.span: Span = WHOLE_FILE
        self.line = node.line
        self.nodes = by_field(node, what)
        # Fields that have been reported, so that their absence is not reported as well.
        self.reported: set[str] = set()

    @property
    def lines(self) -> dict[str, int]:
        return {name: node.line for name, node in self.nodes.items()}

    def fault(self, name: str, message: str, remedy: str, severity: str = ERROR) -> None:
        line = self.nodes[name].line if name in self.nodes else self.line
        key = f"{self.owner}: {message}"
        self.reported.add(name)
        self.faults.append(
            Finding(self.check, self.path, line, message, remedy, severity, key=key, span=self.span)
        )

    def refuse_newer(self) -> None:
        version = self.text("version") or "1"
        if not re.fullmatch(_VERSION, version):
            remedy = f"write `version: {FORMAT_VERSION}`"
            self.fault("version", f"`{version}` is not a format version", remedy)
        elif float(version) > FORMAT_VERSION:
            raise NewerFormat(self.path, version)

    def only(self, known: Iterable[str], unknown: str | None = None) -> None:
        """Report the keys that are not `known`.

        A misspelt key is an error. Any other has the severity `unknown`, or passes if that is None.
        """
        names = list(known)
        for name in self.nodes:
            if name in names:
                continue
            problem = f"`{name}` is not a field"
            absent = [other for other in names if other not in self.nodes]
            if guess := nearest(name, absent, cutoff=_MISSPELLING_CUTOFF):
                self.fault(name, problem, f"rename it to `{guess}`")
                self.reported.add(guess)
            elif unknown:
                self.fault(name, problem, f"the fields are {listing(names)}", unknown)

    def child(self, name: str) -> "Fields":
        node = self.nodes.get(name, Node({}, self.line, self.line))
        return Fields(node, f"`{name}`", self.path, self.check, self.faults)

    def text(self, name: str) -> str:
        node = self.nodes.get(name)
        if node is None:
            return ""
        if isinstance(node.value, str):
            return node.value
        remedy = "put it in quotes, or after `|` on indented lines"
        self.fault(name, f"`{name}` must be one piece of text", remedy)
        return ""

    def items(self, name: str) -> list[Node]:
        return self.nodes[name].items if name in self.nodes else []

    def values(self, name: str) -> tuple[Value, ...]:
        """One piece of text, or a list of them."""
        found = []
        for item in self.items(name):
            text = _text_of(item)
            if text is None:
                problem = f"`{name}` must be text or a list of texts"
                self.fault(name, problem, "put each item in quotes")
            elif text.strip():
                found.append(Value(text, item.line))
        return tuple(found)

    def texts(self, name: str) -> tuple[str, ...]:
        return texts_of(self.values(name))

    def words(self, name: str) -> tuple[str, ...]:
        """A list, or one text with commas."""
        parts = ",".join(self.texts(name)).split(",")
        return tuple(part.strip() for part in parts if part.strip())

    def date(self, name: str) -> str:
        if name not in self.nodes or self.nodes[name].is_null:
            return ""
        text = self.text(name)
        if not text:
            return ""
        try:
            return read_date(text).isoformat()
        except ValueError as error:
            self.fault(name, str(error), "write it as YYYY-MM-DD")
            return ""

    def choice(self, name: str, options: tuple[str, ...], default: str) -> str:
        text = self.text(name).strip().lower()
        if text in options:
            return text
        if text:
            self.fault(name, f"`{name}` cannot be `{text}`", f"choose {listing(options, 'or')}")
        return default

    def count(self, name: str, default: int) -> int:
        text = self.text(name).strip()
        if re.fullmatch(_WHOLE_NUMBER, text):
            return int(re.sub(r"\D", "", text))
        if text:
            problem = f"`{name}` must be a whole number, not `{text}`"
            self.fault(name, problem, f"for example `{name}: {default}`")
        return default

    def regex(self, name: str) -> str:
        text = self.text(name)
        return text if self._check_regex(name, text, shown_as=name) else ""

    def regexes(self, name: str) -> tuple[Value, ...]:
        valid = []
        for value in self.values(name):
            if self._check_regex(name, value.text, shown_as=value.text):
                valid.append(value)
        return tuple(valid)

    def _check_regex(self, name: str, pattern: str, shown_as: str) -> bool:
        """Whether the pattern is usable. If not, this reports it."""
        if "\b" in pattern:
            problem = f"in double quotes, the `\\b` of `{name}` is a backspace"
            self.fault(name, problem, "put the regex in single quotes")
            return False
        try:
            re.compile(pattern)
        except (re.error, RecursionError, OverflowError) as error:
            problem = f"`{shown_as}` is not a valid regex: {error}"
            self.fault(name, problem, "use Python's syntax, in single quotes")
            return False
        return True


def _text_of(node: Node) -> str | None:
    """None for a list or a mapping. An unquoted `none: why` parses as a mapping, but is text."""
    if isinstance(node.value, str):
        return node.value
    if isinstance(node.value, dict) and len(node.value) == 1:
        [(key, reason)] = node.value.items()
        if field_name(key) == "none":
            return f"none: {reason.value}"
    return None
