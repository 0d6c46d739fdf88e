"""Naming the parts of generated Markdown: the areas' headings, their rules, and the rest.

Only headings and list items are relied on. Templates and formatters may change all else.
"""

import re
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from scarlog.base.text import lines_of, one_line
from scarlog.merging.parts import RULE, Key, Part, split_gap
from scarlog.merging.sources import Areas
from scarlog.model.rules import Area
from scarlog.store.instructions.markdown import block_tokens

_HEADING = "heading"
_ITEM = "item"
_TEXT = "text"
_POINTER = "pointer"

# Ranks. The areas come first, and then the sections that belong to none.
_START, _UNSCOPED, _SCOPED, _CLOSING, _END = "0", "1", "2", "3", "4"
_RULES, _AFTER_RULES = "0", "1"


class _Block(NamedTuple):
    kind: str
    text: str
    gap: str  # the blank lines above it


def read_parts(text: str, areas: Areas, lasting: Container[str]) -> list[Part]:
    """`lasting` names the areas that both sides of the merge still have, and without `paths`."""
    reader = _Reader(areas, lasting)
    blocks = list(_blocks(text))
    ending = []
    if len(blocks) > 1 and blocks[-1].text.startswith("<!--"):  # it stays last, whatever is added
        last = blocks.pop()
        ending.append(Part(Key(_TEXT, "end"), last.text, last.gap, (_END,)))
    for block in blocks:
        reader.read(block)
    return reader.parts + ending


def _blocks(text: str) -> Iterator[_Block]:
    """Each heading, list item and other block of the top level."""
    kinds = {0: _TEXT}  # by first line; frontmatter has no token
    for token in block_tokens(text):
        if not token.map:
            continue
        if token.type == "heading_open" and token.level == 0:
            kinds[token.map[0]] = _HEADING
        elif token.type == "list_item_open" and token.level == 1:
            kinds[token.map[0]] = _ITEM
        elif token.level == 0:
            kinds[token.map[0]] = _TEXT
    lines = lines_of(text)
    gap = ""
    for start, end in pairwise([*kinds, len(lines)]):
        content, next_gap = split_gap(lines[start:end])
        if content:
            yield _Block(kinds[start], content, gap)
        gap = next_gap


def _letters(text: str) -> str:
    """What no escaping, wrapping or change of emphasis alters."""
    return re.sub(r"[\W_]+", "", text)


def _area_rank(area: Area) -> tuple[str, ...]:
    """The order of `Project.areas` within that of `Targets`: own files, then library topics."""
    scope = _UNSCOPED if area.unscoped else _SCOPED
    if area.path.rpartition("/")[0].endswith("/library"):
        return scope, "library", area.name
    return scope, "", area.path


class _Reader:
    def __init__(self, areas: Areas, lasting: Container[str]) -> None:
        self.parts: list[Part] = []
        self._areas = areas
        self._lasting = lasting
        self._seen: set[Key] = set()
        # Of the section that is being read:
        self._heading: Part | None = None
        self._area: Area | None = None
        self._unread_prose = ""  # as letters
        self._unread_rules: dict[str, list[str]] = {}  # by id: its clauses, as letters

    def read(self, block: _Block) -> None:
        if part := self._named_part(block):
            self.parts.append(part)
            self._seen.add(part.key)
        elif self.parts:  # what has no name of its own goes with the part above it
            last = self.parts[-1]
            text = last.text + block.gap + block.text
            self.parts[-1] = last._replace(text=text, is_generated=False)
        else:
            self.parts.append(Part(Key(_TEXT, "start"), block.text, block.gap, (_START,)))

    def _named_part(self, block: _Block) -> Part | None:
        letters = _letters(block.text)
        if letters and self._unread_prose.startswith(letters):  # it may have headings and items
            self._unread_prose = self._unread_prose.removeprefix(letters)
            return None
        if block.kind == _HEADING:
            return self._start_section(block)
        if self._heading is None:
            return None
        if block.kind == _ITEM and self._area:
            return self._rule(block, self._heading)
        if block.kind == _ITEM:
            return self._pointer(block, self._heading)
        key = Key(_TEXT, f"after {self._heading.key.name}")
        if self.parts[-1].heading is None or key in self._seen:
            return None
        return Part(key, block.text, block.gap, (*self._heading.rank, _AFTER_RULES))

    def _start_section(self, block: _Block) -> Part:
        area, prose = self._area_titled(block.text)
        self._area = area
        self._unread_prose = _letters(prose)
        self._unread_rules = {}
        if area is None:
            key = Key(_HEADING, one_line(block.text))
            self._heading = Part(key, block.text, block.gap, (_CLOSING,))
            return self._heading

        for namesake, _ in self._areas:
            if namesake.name == area.name:
                for rule in namesake.rules:
                    self._unread_rules.setdefault(rule.id, list(map(_letters, rule.clauses)))
        is_bare = area.name in self._lasting and not prose
        key = Key(_HEADING, area.name)
        self._heading = Part(key, block.text, block.gap, _area_rank(area), is_bare_heading=is_bare)
        return self._heading

    def _area_titled(self, heading: str) -> tuple[Area | None, str]:
        for area, prose in self._areas:
            is_unread = Key(_HEADING, area.name) not in self._seen
            if is_unread and _letters(area.title) == _letters(heading):
                return area, prose
        return None, ""

    def _rule(self, block: _Block, heading: Part) -> Part | None:
        """One rule's clauses may stand within another's, so the longest match counts."""
        letters = _letters(block.text)
        lengths = {}
        for rule_id, clauses in self._unread_rules.items():
            never, always, _ = clauses
            if never in letters and always in letters:  # a template may leave the reason out
                lengths[rule_id] = sum(len(clause) for clause in clauses if clause in letters)
        if not lengths:
            return None
        rule_id = max(lengths, key=lengths.__getitem__)
        del self._unread_rules[rule_id]
        key = Key(RULE, f"{heading.key.name} {rule_id}")
        return _item(key, block, (*heading.rank, _RULES, rule_id), heading)

    def _pointer(self, block: _Block, heading: Part) -> Part | None:
        """An item that sends the reader to the rule file of an area."""
        for area, _ in self._areas:
            key = Key(_POINTER, area.name)
            if f"/{area.name}.md" in block.text and key not in self._seen:
                if self.parts[-1].key == heading.key:
                    self.parts[-1] = self.parts[-1]._replace(is_bare_heading=True)
                return _item(key, block, (*heading.rank, _RULES, *_area_rank(area)), heading)
        return None


def _item(key: Key, block: _Block, rank: tuple[str, ...], heading: Part) -> Part:
    wording = one_line(block.text)
    return Part(key, block.text, block.gap, rank, wording, is_generated=True, heading=heading.key)
