"""The one YAML reader. It works on parser events, so every scalar stays text and has a line."""

import contextlib
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.text import shorten
from scarlog.store.yaml.advice import how_to_quote, syntax_error

MAX_DEPTH = 32
_PURE_PARSER_LIMIT = 64 * 1024  # characters; it is 30 times slower than the C parser
# A value that ends in one of these was cut off by the comment that follows it.
_DANGLING = re.compile(
    r"(?:^|\s)(?:a|an|the|in|on|of|to|by|for|from|with|at|as|and|or|see|per|its|their|each|every|"
    r"issue|pr|mr|ticket|bug|pull request)$",
    re.IGNORECASE,
)
_INNER_COLON = re.compile(r"""(?<=[^\s"'\]}]):(?=[^\s,\[\]{}])""")
_WAIVER = re.compile(r"#\s*scarlog:")


class Node(NamedTuple):
    """A value. In a mapping, `line` is that of its key. Lines count from 1 and columns from 0."""

    value: "str | list[Node] | dict[str, Node]"
    line: int
    end: int  # its last line
    column: int = 0
    bare: bool = False  # a scalar without quotes, or a collection without brackets

    @property
    def is_null(self) -> bool:
        return self.bare and self.value in ("", "~", "null", "Null", "NULL")

    @property
    def items(self) -> "list[Node]":
        """Where one value may stand for a list of one."""
        return self.value if isinstance(self.value, list) else [] if self.is_null else [self]


def parse(text: str, ours: bool = True) -> Node:
    """Read one document from text with LF line ends.

    For a file that is not `ours`, repeated keys, anchors and text lost to comments are its owner's business.
    """
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    lines = text.split("\n")
    # libyaml takes these for line ends, which would shift every line number. YAML 1.2 does not.
    restore: dict[int, str] = {}
    for char in "\x85\u2028\u2029":
        if char in text:
            text = text.replace(char, _stand_in(char, text, restore))
    with contextlib.suppress(YAMLError, ValueError, OverflowError):
        return _Builder(_c_events(text), lines, ours, restore).document()
    try:  # libyaml knows YAML 1.1 alone, and refuses a few valid documents, above all `[a.py:41]`
        if len(text) > _PURE_PARSER_LIMIT:
            events = _c_events(_INNER_COLON.sub(_stand_in(":", text, restore), text))
        else:
            events = YAML(typ="base", pure=True).parse(text)
        return _Builder(events, lines, ours, restore).document()
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        raise syntax_error(error, lines) from None


def _stand_in(char: str, text: str, restore: dict[int, str]) -> str:
    """A private character that the text does not hold, not even as an escape. `restore` learns what it stands for."""
    taken = {
        *map(ord, text),
        *(int(digits, 16) for digits in re.findall(r"\\U([0-9A-Fa-f]{8})", text)),
        *restore,
    }
    code = next(
        (code for code in range(0x10FFFD, 0xFFFF, -1) if code not in taken), 0xF8FF - len(restore)
    )
    restore[code] = char
    return chr(code)


def _c_events(text: str) -> Iterator[Any]:
    return iter(_c_parser()(text).get_event, None)


@cache
def _c_parser() -> Any:
    """`YAML.parse` would set up a whole loader for each file, which takes five times as long."""
    from ruamel.yaml import YAML

    return YAML(typ="safe").Parser


class _Builder:
    def __init__(
        self, events: Iterator[Any], lines: list[str], ours: bool, restore: dict[int, str]
    ) -> None:
        self._events, self._lines, self._ours, self._restore = events, lines, ours, restore
        self._has_comments = ours and "#" in "".join(lines)

    def document(self) -> Node:
        found = []
        for event in self._events:
            if type(event).__name__ == "DocumentStartEvent":
                node = self._node(next(self._events), 1)
                if not node.is_null:
                    found.append(node)
            if len(found) > 1:
                raise Unreadable(
                    "the file holds a second YAML document",
                    "give it a file of its own",
                    found[1].line,
                )
        return found[0] if found else Node("", 1, 1, bare=True)

    def _node(self, event: Any, depth: int, key_line: int = 0) -> Node:
        kind, start = type(event).__name__, event.start_mark
        line = start.line + 1
        if kind == "AliasEvent" or event.tag or (event.anchor and self._ours):
            what = (
                "alias (`*`)"
                if kind == "AliasEvent"
                else "tag (`!`)"
                if event.tag
                else "anchor (`&`)"
            )
            message = f"the value starts a YAML {what}, which is not allowed"
            raise Unreadable(message, how_to_quote(self._lines[line - 1]), line)
        if kind == "ScalarEvent":
            end, bare = event.end_mark, not event.style
            if bare and self._has_comments and end.line < len(self._lines):
                self._refuse_lost_text(event.value, end.line, end.column)
            value = event.value.translate(self._restore) if self._restore else event.value
            last = (
                (key_line or line)
                if bare and not value
                else end.line + 1
                if end.column
                else max(line, end.line)
            )
            return Node(value, key_line or line, last, start.column, bare)
        if depth > MAX_DEPTH:
            raise Unreadable(f"the YAML nests more than {MAX_DEPTH} deep", "flatten it", line)
        items: list[Node] = []
        mapping: dict[str, Node] = {}
        while type(child := next(self._events)).__name__ not in (
            "SequenceEndEvent",
            "MappingEndEvent",
        ):
            if kind == "SequenceStartEvent":
                items.append(node := self._node(child, depth + 1))
            else:
                key, at = self._key(child, mapping, depth)
                node = mapping[key] = self._node(next(self._events), depth + 1, at)
        last = child.end_mark.line + 1 if event.flow_style else node.end
        content = items if kind == "SequenceStartEvent" else mapping
        return Node(content, key_line or line, last, start.column, not event.flow_style)

    def _key(self, event: Any, mapping: dict[str, Node], depth: int) -> tuple[str, int]:
        line = event.start_mark.line + 1
        plain = type(event).__name__ == "ScalarEvent" and not (
            event.tag or event.anchor or self._restore
        )
        key = event.value if plain else self._node(event, depth + 1).value
        if not isinstance(key, str):
            raise Unreadable(
                "the value starts with a bracket", how_to_quote(self._lines[line - 1]), line
            )
        if key in mapping and self._ours:
            raise repeated_key(key, mapping[key].line, line)
        return key, line

    def _refuse_lost_text(self, value: str, line: int, column: int) -> None:
        rest = self._lines[line][column:]
        comment = rest.lstrip()
        if (
            not comment.startswith("#")
            or _WAIVER.match(comment)
            or not self._lines[line][:column].strip()
        ):
            return
        glued = re.match(r"#+[^\s#]", comment)
        continues = rest.startswith(" #") and " " in value and _DANGLING.search(value)
        if glued or continues:
            message = (
                f"YAML drops `{shorten(comment, 40)}` as a comment, which cuts the value short"
            )
            raise Unreadable(message, how_to_quote(self._lines[line]), line + 1)


def repeated_key(key: str, first: int, second: int) -> Unreadable:
    message = f"the key `{key}` is repeated, so one of its values would be lost"
    return Unreadable(
        message, f"merge it with line {first}, as a list or as one value in quotes", second
    )
