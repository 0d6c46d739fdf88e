"""Typed access to one YAML mapping, collecting a finding for each field that is malformed."""

import re
from collections.abc import Iterable

from scarlog.base.errors import NewerFormat, Unreadable
from scarlog.base.layout import FORMAT_VERSION
from scarlog.base.text import listing, nearest
from scarlog.model.fields import Value
from scarlog.model.findings import ERROR, WHOLE_FILE, Finding, Span
from scarlog.store.yaml.dates import read_date
from scarlog.store.yaml.read import Node, repeated_key


def field_name(key: str) -> str:
    """`Found by` and `blast-radius` are the keys `found_by` and `blast_radius`."""
    return (
        key
        if key.isidentifier() and key.islower()
        else re.sub(r"[\s_-]+", "_", key.strip().lower())
    )


def mapping_of(node: Node, what: str) -> dict[str, Node]:
    if node.is_null:
        return {}
    if not isinstance(node.value, dict):
        raise Unreadable(
            f"{what} must be a set of `key: value` lines", "put a space after each colon", node.line
        )
    return node.value


def by_field(node: Node, what: str) -> dict[str, Node]:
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
    """`check` is the check that reports this record's faults, and `owner` names the record in the baseline."""

    def __init__(self, node: Node, what: str, path: str, check: str, faults: list[Finding]) -> None:
        self.path, self.check, self.faults = path, check, faults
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
        if not re.fullmatch(r"[1-9]\d{0,8}(\.\d+)?", version):
            self.fault(
                "version",
                f"`{version}` is not a format version",
                f"write `version: {FORMAT_VERSION}`",
            )
        elif float(version) > FORMAT_VERSION:
            raise NewerFormat(self.path, version)

    def only(self, known: Iterable[str], unknown: str | None = None) -> None:
        """Report misspelt keys. Other strange keys are reported with the severity `unknown`, if one is given."""
        names = list(known)
        for name in [name for name in self.nodes if name not in names]:
            if guess := nearest(
                name, [other for other in names if other not in self.nodes], cutoff=0.73
            ):
                self.fault(name, f"`{name}` is not a field", f"rename it to `{guess}`")
                self.reported.add(guess)
            elif unknown:
                self.fault(
                    name, f"`{name}` is not a field", f"the fields are {listing(names)}", unknown
                )

    def child(self, name: str) -> "Fields":
        node = self.nodes.get(name, Node({}, self.line, self.line))
        return Fields(node, f"`{name}`", self.path, self.check, self.faults)

    def text(self, name: str) -> str:
        node = self.nodes.get(name)
        if node is None or isinstance(node.value, str):
            return str(node.value) if node else ""
        self.fault(
            name,
            f"`{name}` must be one piece of text",
            "put it in quotes, or after `|` on indented lines",
        )
        return ""

    def items(self, name: str) -> list[Node]:
        return self.nodes[name].items if name in self.nodes else []

    def values(self, name: str) -> tuple[Value, ...]:
        """One piece of text, or a list of them."""
        found = []
        for item in self.items(name):
            text = item.value
            if isinstance(text, dict) and list(map(field_name, text)) == [
                "none"
            ]:  # `none: why`, left unquoted
                text = f"none: {next(iter(text.values())).value}"
            if not isinstance(text, str):
                self.fault(
                    name, f"`{name}` must be text or a list of texts", "put each item in quotes"
                )
            elif text.strip():
                found.append(Value(text, item.line))
        return tuple(found)

    def texts(self, name: str) -> tuple[str, ...]:
        return tuple(value.text for value in self.values(name))

    def words(self, name: str) -> tuple[str, ...]:
        """A list, or one text with commas."""
        return tuple(
            part.strip()
            for value in self.values(name)
            for part in value.text.split(",")
            if part.strip()
        )

    def date(self, name: str) -> str:
        if name not in self.nodes or self.nodes[name].is_null or not (text := self.text(name)):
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
        if re.fullmatch(r"\d{1,15}|\d{1,3}(?:[,_ ]\d{3}){1,4}", text):
            return int(re.sub(r"\D", "", text))
        if text:
            self.fault(
                name,
                f"`{name}` must be a whole number, not `{text}`",
                f"for example `{name}: {default}`",
            )
        return default

    def regex(self, name: str) -> str:
        text = self.text(name)
        return text if self._compiles(name, text, name) else ""

    def regexes(self, name: str) -> tuple[Value, ...]:
        return tuple(
            value for value in self.values(name) if self._compiles(name, value.text, value.text)
        )

    def _compiles(self, name: str, pattern: str, shown: str) -> bool:
        if "\b" in pattern:
            self.fault(
                name,
                f"in double quotes, the `\\b` of `{name}` is a backspace",
                "put the regex in single quotes",
            )
            return False
        try:
            re.compile(pattern)
        except (re.error, RecursionError, OverflowError) as error:
            self.fault(
                name,
                f"`{shown}` is not a valid regex: {error}",
                "use Python's syntax, in single quotes",
            )
            return False
        return True
