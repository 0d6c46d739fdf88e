"""The one YAML reader. It works on parser events, so every scalar stays text and has a line."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.text import shorten
from scarlog.store.yaml.advice import how_to_quote, syntax_error

_MAX_DEPTH = 32
_PURE_PARSER_LIMIT = 64 * 1024  # characters; it is 30 times slower than the C parser
# A value that ends in one of these was cut off by the comment that follows it.
_DANGLING = (
    r"(?i)(?:^|\s)(?:a|an|the|in|on|of|to|by|for|from|with|at|as|and|or|"
    r"see|per|its|their|each|every|"
    r"issue|pr|mr|ticket|bug|pull request)$"
)
_WAIVER = r"#\s*scarlog:"
_END_EVENTS = ("SequenceEndEvent", "MappingEndEvent")

# libyaml takes these for line ends, which would shift every line number. YAML 1.2 does not.
_UNICODE_LINE_ENDS = "\x85\u2028\u2029"
# Placeholders are taken from the top of Unicode, where the private-use planes are.
_PLACEHOLDER_CODES = range(0x10FFFD, 0xFFFF, -1)
_LAST_BASIC_PRIVATE_USE_CODE = 0xF8FF


class Node(NamedTuple):
    """A value. In a mapping, `line` is that of its key. Lines count from 1 and columns from 0."""

    value: "str | list[Node] | dict[str, Node]"
    line: int
    end: int  # its last line
    column: int = 0
    bare: bool = False  # a scalar without quotes, or a collection without brackets
    marks: tuple[tuple[int, int], ...] = ()  # a scalar's start and end, with lines from 0

    @property
    def is_null(self) -> bool:
        return self.bare and self.value in ("", "~", "null", "Null", "NULL")

    @property
    def items(self) -> "list[Node]":
        """The value as a list. A single value counts as a list of one."""
        if isinstance(self.value, list):
            return self.value
        return [] if self.is_null else [self]

    @property
    def plain(self) -> object:
        """The value as texts, lists and dicts, without lines and columns."""
        if isinstance(self.value, dict):
            return {key: child.plain for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.plain for child in self.value]
        return self.value


def parse(text: str, ours: bool = True) -> Node:
    """Read one document from text with LF line ends.

    A file that is not `ours` may have repeated keys, anchors, and comments that cut a value short.
    """
    from yaml import YAMLError

    lines = text.split("\n")
    originals: dict[int, str] = {}
    for char in _UNICODE_LINE_ENDS:
        if char in text:
            text = text.replace(char, _new_placeholder(char, text, originals))
    try:
        return _Builder(_libyaml_events(text), lines, ours, originals).document()
    except (YAMLError, ValueError, OverflowError) as error:
        if len(text) > _PURE_PARSER_LIMIT:
            raise syntax_error(error, lines) from None
    return _parse_as_yaml_1_2(text, lines, ours, originals)


def _libyaml_events(text: str) -> Iterator[Any]:
    """PyYAML's binding has a wheel for every Python that we support, and ruamel.yaml's has not."""
    import yaml

    # Built from source with no compiler, PyYAML has only its port of libyaml to Python.
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    return yaml.parse(text, loader)


def _parse_as_yaml_1_2(text: str, lines: list[str], ours: bool, originals: dict[int, str]) -> Node:
    """libyaml knows only YAML 1.1, and refuses a few valid documents, such as `[::1]`."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        events = YAML(typ="base", pure=True).parse(text)
        return _Builder(events, lines, ours, originals).document()
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        raise syntax_error(error, lines) from None


def _new_placeholder(char: str, text: str, originals: dict[int, str]) -> str:
    """A character to hide `char` from the parser. `originals` gets the entry that undoes this."""
    code = _unused_code(text, originals)
    originals[code] = char
    return chr(code)


def _unused_code(text: str, originals: dict[int, str]) -> int:
    """A code point that is no placeholder yet, and is not in the text, even as an escape."""
    escaped = [int(digits, 16) for digits in re.findall(r"\\U([0-9A-Fa-f]{8})", text)]
    taken = {*map(ord, text), *escaped, *originals}
    for code in _PLACEHOLDER_CODES:
        if code not in taken:
            return code
    return _LAST_BASIC_PRIVATE_USE_CODE - len(originals)


class _Builder:
    """Builds nodes from the parser's events. The marks of an event count lines from 0."""

    def __init__(
        self, events: Iterator[Any], lines: list[str], ours: bool, originals: dict[int, str]
    ) -> None:
        self._events = events
        self._lines = lines
        self._ours = ours
        self._originals = originals
        self._checks_comments = ours and "#" in "".join(lines)

    def document(self) -> Node:
        root = None
        for event in self._events:
            if type(event).__name__ != "DocumentStartEvent":
                continue
            node = self._node(next(self._events), depth=1)
            if node.is_null:
                continue
            if root is not None:
                problem = "the file holds a second YAML document"
                raise Unreadable(problem, "give it a file of its own", node.line)
            root = node
        return root or Node("", 1, 1, bare=True)

    def _node(self, event: Any, depth: int, key_line: int = 0) -> Node:
        kind = type(event).__name__
        if kind == "AliasEvent":
            raise self._not_allowed("alias (`*`)", event)
        if event.tag:
            raise self._not_allowed("tag (`!`)", event)
        if event.anchor and self._ours:
            raise self._not_allowed("anchor (`&`)", event)

        line = key_line or event.start_mark.line + 1
        if kind == "ScalarEvent":
            return self._scalar(event, line)
        return self._collection(event, depth, line)

    def _scalar(self, event: Any, line: int) -> Node:
        start = event.start_mark
        end = event.end_mark
        value = event.value
        bare = not event.style
        if bare and self._checks_comments and end.line < len(self._lines):
            self._refuse_lost_text(value, end.line, end.column)
        if self._originals:
            value = value.translate(self._originals)

        if bare and not value:  # an empty value may have the marks of whatever follows it
            last_line = line
        elif end.column:
            last_line = end.line + 1
        else:  # a `|` or `>` block ends at the start of the next line
            last_line = max(start.line + 1, end.line)
        marks = ((start.line, start.column), (end.line, end.column))
        return Node(value, line, last_line, start.column, bare, marks)

    def _collection(self, event: Any, depth: int, line: int) -> Node:
        start = event.start_mark
        if depth > _MAX_DEPTH:
            problem = f"the YAML nests more than {_MAX_DEPTH} deep"
            raise Unreadable(problem, "flatten it", start.line + 1)

        is_list = type(event).__name__ == "SequenceStartEvent"
        items: list[Node] = []
        mapping: dict[str, Node] = {}
        for child in self._events:
            if type(child).__name__ in _END_EVENTS:
                break
            if is_list:
                node = self._node(child, depth + 1)
                items.append(node)
            else:
                key, key_line = self._key(child, mapping, depth)
                node = self._node(next(self._events), depth + 1, key_line)
                mapping[key] = node

        # Without brackets, a collection is never empty, and ends where its last value does.
        in_brackets = event.flow_style
        last_line = child.end_mark.line + 1 if in_brackets else node.end
        content = items if is_list else mapping
        return Node(content, line, last_line, start.column, bare=not in_brackets)

    def _key(self, event: Any, mapping: dict[str, Node], depth: int) -> tuple[str, int]:
        """The key and its line."""
        line = event.start_mark.line + 1
        is_scalar = type(event).__name__ == "ScalarEvent"
        if is_scalar and not (event.tag or event.anchor or self._originals):
            key = event.value  # the usual case needs no node
        else:
            key = self._node(event, depth + 1).value
        if not isinstance(key, str):
            raise self._needs_quotes("the value starts with a bracket", line)
        if key in mapping and self._ours:
            raise repeated_key(key, mapping[key].line, line)
        return key, line

    def _refuse_lost_text(self, value: str, line_index: int, end_column: int) -> None:
        """Raise if the comment after an unquoted value looks like the rest of that value."""
        line = self._lines[line_index]
        rest = line[end_column:]
        comment = rest.lstrip()
        if not comment.startswith("#") or re.match(_WAIVER, comment):
            return
        if not line[:end_column].strip():  # the comment has the line to itself
            return
        has_no_space = re.match(r"#+[^\s#]", comment)  # as in `see #41`
        ends_mid_sentence = rest.startswith(" #") and " " in value and re.search(_DANGLING, value)
        if has_no_space or ends_mid_sentence:
            shown = shorten(comment, 40)
            problem = f"YAML drops `{shown}` as a comment, which cuts the value short"
            raise self._needs_quotes(problem, line_index + 1)

    def _not_allowed(self, feature: str, event: Any) -> Unreadable:
        problem = f"the value starts a YAML {feature}, which is not allowed"
        return self._needs_quotes(problem, event.start_mark.line + 1)

    def _needs_quotes(self, problem: str, line: int) -> Unreadable:
        return Unreadable(problem, how_to_quote(self._lines[line - 1]), line)


def repeated_key(key: str, first_line: int, second_line: int) -> Unreadable:
    problem = f"the key `{key}` is repeated, so one of its values would be lost"
    remedy = f"merge it with line {first_line}, as a list or as one value in quotes"
    return Unreadable(problem, remedy, second_line)
