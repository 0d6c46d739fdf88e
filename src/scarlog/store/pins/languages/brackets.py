"""The structure of code in a language with braces, as far as its brackets show it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scarlog.store.pins.languages.declaration import Declaration

# An escaped quote opens nothing. In a string that is never closed, each would start a new search.
DOUBLE_QUOTED = r'(?<!\\)"(?:\\.|[^"\\\n])*+"'
CHARACTER = r"'(?:\\[^'\n]{1,9}|\\'|[^'\\\n])'"  # unlike Rust's lifetime `'a`
_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_HEAD_PART = re.compile(r"[({;}]|\b(?:fun|class)\b")  # Kotlin ends a statement with no sign
_DEEPEST = 12  # groups around one test
_OPENING = {")": "(", "]": "[", "}": "{"}


class Code:
    """`text` has its comments blanked out, and `shape` its strings too. Positions stay the same."""

    def __init__(self, source: str, string: str) -> None:
        """`string` is the regex for the language's string literals."""
        text = []
        shape = []
        position = 0
        for found in re.finditer(rf"(?P<comment>{_COMMENT})|{string}", source, re.DOTALL):
            between = source[position : found.start()]
            blank = re.sub(r"[^\n]", " ", found[0])
            text += [between, blank if found["comment"] else found[0]]
            shape += [between, blank]
            position = found.end()
        self.text = "".join(text) + source[position:]
        self.shape = "".join(shape) + source[position:]
        self._closing = _pair_brackets(self.shape)
        self._opening = {end: start for start, end in self._closing.items()}
        self._line_ends = [found.start() for found in re.finditer("\n", source)]

    def line_at(self, position: int) -> int:
        return bisect_left(self._line_ends, position) + 1

    def closing(self, position: int) -> int:
        """Of the bracket there. Where that is unknown, the bracket is taken to hold nothing."""
        return self._closing.get(position, position)

    def body_after(self, position: int) -> tuple[int, int]:
        """The braces of the declaration whose head goes on at this position. It may have none."""
        while found := _HEAD_PART.search(self.shape, position):
            position = found.start()
            if found[0] == "{":
                return position, self.closing(position)
            if found[0] != "(":
                break
            position = self.closing(position) + 1
        return position, position

    def head_before(self, position: int) -> str:
        """The attributes and modifiers between the previous statement and this position."""
        start = position
        while start and self.shape[start - 1] not in ";{}":
            start = self._opening.get(start - 1, start - 1)
        return self.shape[start:position]

    def always_reaches(self, call: str, body: tuple[int, int]) -> str:
        """The text that matches `call`, if it is inside no further brackets and after no return."""
        start, end = body
        found = re.compile(call).search(self.shape, start, end)
        if not found or re.search(r"\breturn\b", self.shape[start : found.start()]):
            return ""
        before = self.shape[start + 1 : found.start()]
        is_nested = before.count("{") > before.count("}")
        starts_statement = re.search(r"(?:^|[;}\n])[ \t]*$", before[-200:])
        follows_condition = re.search(r"\b(?:if\b[^;{}]*|else\s*)$", before[-200:])
        if is_nested or not starts_statement or follows_condition:
            return ""
        return found[0]


def _pair_brackets(shape: str) -> dict[int, int]:
    """Nothing if they do not pair up, as after a literal that was misread."""
    pairs = {}
    open_brackets: list[int] = []
    for found in re.finditer(r"[()\[\]{}]", shape):
        if found[0] not in _OPENING:
            open_brackets.append(found.start())
        elif open_brackets and shape[open_brackets[-1]] == _OPENING[found[0]]:
            pairs[open_brackets.pop()] = found.start()
        else:
            return {}
    return {} if open_brackets else pairs


class Block(NamedTuple):
    """A declaration before its groups are known. `start` and `end` are positions in the code."""

    name: str
    start: int
    end: int
    is_group: bool = False
    off: str = ""
    cases_off: Mapping[str, str] = {}
    is_helper: bool = False
    title: str = ""
    run_title: str | None = None


def nested(code: Code, blocks: list[Block]) -> Iterator[Declaration]:
    """Each block within the groups around it. What switches a group off holds for all inside."""
    groups: list[Block] = []
    for block in sorted(blocks, key=lambda block: block.start):
        while groups and groups[-1].end < block.start:
            groups.pop()
        around = [*groups[-_DEEPEST:], block]
        yield Declaration(
            names=tuple(one.name for one in around),
            line=code.line_at(block.start),
            last_line=code.line_at(block.end),
            is_group=block.is_group,
            off=next((one.off for one in around if one.off), ""),
            cases_off=block.cases_off,
            is_helper=block.is_helper,
            title=block.title,
            run_title=block.run_title,
        )
        if block.is_group:
            groups.append(block)
