"""An instruction file as the parts that can move: sections, and the pieces of their text."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field

from scarlog.base.text import lines_of, one_line
from scarlog.split.blocks import Block, blocks_of
from scarlog.store.instructions.elements import elements_of
from scarlog.store.instructions.enclosures import TAG, Enclosure, enclosures
from scarlog.store.instructions.hand_written import tokens_without_tags
from scarlog.store.instructions.markdown import block_tokens, locate_block
from scarlog.store.instructions.passages import Heading, headings_in
from scarlog.store.instructions.pointers import pointed_to

TOP = "(top)"  # the name of what stands above the first section
_ITEM_NAME_LENGTH = 60
_LINK_DEFINITION = re.compile(r"(?m)^ {0,3}\[([^\]\n]+)\]:\s")
_ONLY_A_COMMENT = re.compile(r"\s*(?:<!--.*-->)?\s*")


@dataclass(eq=False)
class Part:
    """Lines count from 0, and `end` is past the last."""

    section: str  # the headings down to it, joined by ` > `; unique in the file
    item: str  # the first words of a piece; empty for a whole section
    headings: tuple[Heading, ...]  # without the file's title, and with a section's own
    start: int
    end: int
    text: str = ""
    is_item: bool = False
    lead_in: range = range(0)
    tags: tuple[Enclosure, ...] = ()  # those around it, outermost first
    why_stays: str = ""  # how moving it would change what loads; empty if it can move
    pieces: list["Part"] = field(default_factory=list)  # of a section's own text
    subsections: list["Part"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.section}: {self.item}" if self.item else self.section

    @property
    def size(self) -> int:
        return len(self.text.encode())

    def holds(self, other: "Part") -> bool:
        return self.start <= other.start and other.end <= self.end


class Outline:
    """`import_lines` are those that import a file, counted from 0."""

    def __init__(self, text: str, import_lines: list[int]) -> None:
        self.lines = lines_of(text)
        self._import_lines = import_lines
        self._link_labels = {f"[{label.lower()}]" for label in _LINK_DEFINITION.findall(text)}
        tokens = tokens_without_tags(text, block_tokens(text))
        self._elements = [one for one in elements_of(tokens) if one.kind != "heading"]
        self.enclosures = [one for one in enclosures(text) if one.end - one.start > 1]
        if ours := locate_block(text):
            self.enclosures.append(Enclosure("scarlog", ours.begin, ours.end + 1, False, True))
        self._names: Counter[str] = Counter()
        self.headings = _without_title(
            [one for one in headings_in(tokens) if not self.is_anothers(one.start)]
        )
        first = self.headings[0].start if self.headings else len(self.lines)
        self.top = Part(TOP, "", (), 0, len(self.lines), why_stays="it is the whole file")
        self.top.pieces = self._pieces(self.top, 0, first)
        self.sections = self._sections()

    def is_anothers(self, line: int) -> bool:
        """Whether the line is in a block that a tool writes."""
        return any(one.generated and one.holds(line) for one in self.enclosures)

    def text_of(self, lines: range) -> str:
        return "".join(self.lines[lines.start : lines.stop])

    def with_lead_in(self, piece: Part) -> str:
        return self.text_of(piece.lead_in) + piece.text

    @property
    def parts(self) -> list[Part]:
        """Outer ones first."""
        found = list(self.top.pieces)
        for section in self.sections:
            found += [section, *section.pieces]
        return found

    def extent_of(self, position: int) -> int:
        """The line of the next heading that is not below the one at this position."""
        level = self.headings[position].level
        for later in range(position + 1, len(self.headings)):
            if self.headings[later].level <= level:
                return self.headings[later].start
        return len(self.lines)

    def _sections(self) -> list[Part]:
        sections = []
        parents = [self.top]
        starts = [heading.start for heading in self.headings] + [len(self.lines)]
        for position, heading in enumerate(self.headings):
            while parents[-1].headings and parents[-1].headings[-1].level >= heading.level:
                parents.pop()
            trail = (*parents[-1].headings, heading)
            name = self._unique(" > ".join(one.text for one in trail))
            end = self._end_of(heading.start, self.extent_of(position))
            section = self._completed(Part(name, "", trail, heading.start, end))
            section.pieces = self._pieces(section, heading.end, min(end, starts[position + 1]))
            parents[-1].subsections.append(section)
            parents.append(section)
            sections.append(section)
        return sections

    def _unique(self, name: str) -> str:
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name} ({self._names[name]})"

    def _end_of(self, start: int, end: int) -> int:
        """A section ends with the tag that it is in, and before a block that is not part of it."""
        for one in self.enclosures:
            if one.holds(start):
                end = min(end, max(one.end - 1, start + 1))
            elif start < one.start < end and (one.end > end or not one.is_tag):
                end = one.start
        while end - 1 > start and _ONLY_A_COMMENT.fullmatch(self.lines[end - 1]):
            end -= 1
        return end

    def _pieces(self, section: Part, start: int, end: int) -> list[Part]:
        first, last = (
            bisect_left(self._elements, line, key=lambda one: one.start) for line in (start, end)
        )
        elements = [one for one in self._elements[first:last] if not self.is_anothers(one.start)]
        return [self._piece(section, block) for block in blocks_of(elements, self.lines)]

    def _piece(self, section: Part, block: Block) -> Part:
        start, end, is_item, lead_in = block
        while end - 1 > start and not TAG.sub("", self.lines[end - 1]).strip():
            end -= 1  # the tag that closes around a list
        words = one_line(self.lines[start]).lstrip("-*+ ")[:_ITEM_NAME_LENGTH].strip()
        item = self._unique(f"{section.section}\n{words or '-'}").rpartition("\n")[2]
        part = Part(section.section, item, section.headings, start, end, "", is_item, lead_in)
        return self._completed(part)

    def _completed(self, part: Part) -> Part:
        part.text = self.text_of(range(part.start, part.end))
        around = [one for one in self.enclosures if one.start < part.start and part.end < one.end]
        part.tags = tuple(one for one in around if self._can_be_copied(one))
        part.why_stays = self._why_stays(part)
        return part

    def _can_be_copied(self, one: Enclosure) -> bool:
        ends = (self.lines[one.start].strip(), self.lines[one.end - 1].strip())
        is_closed = ends[1].startswith("</")
        return one.is_tag and is_closed and one.name != "details" and all(map(TAG.fullmatch, ends))

    def _why_stays(self, part: Part) -> str:
        if any(part.start <= line < part.end for line in self._import_lines):
            return "it imports a file, which would load at launch all the same"
        for one in self.enclosures:
            if not one.overlaps(part.start, part.end):
                continue
            if one.generated or not one.is_tag:
                return f"another tool looks for it between the {one.shown}"
            if one.is_cut_by(part.start, part.end) and one not in part.tags:
                return f"the {one.shown} would be parted from the text that it encloses"
        if any(map(pointed_to, part.text.split("\n"))):
            return "it points to text that has moved"
        if any(label in part.text.lower() for label in self._link_labels):
            return "a link in it is defined elsewhere in the file"
        return ""


def _without_title(found: list[Heading]) -> list[Heading]:
    """The first heading is the file's title if it is the only one of level 1."""
    levels = [heading.level for heading in found]
    if levels.count(1) == 1 and levels[0] == 1:
        return found[1:]
    return found
