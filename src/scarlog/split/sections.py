"""An instruction file as a tree of sections."""

from collections import Counter
from typing import NamedTuple

from scarlog.base.text import lines_of
from scarlog.store.instructions.documents import read_document
from scarlog.store.instructions.enclosures import Enclosure, enclosures
from scarlog.store.instructions.markdown import locate_block
from scarlog.store.instructions.passages import Heading, headings


class Section(NamedTuple):
    """A heading and all that is below it, subsections included.

    Lines count from 0, and `end` is past the last.
    """

    name: str  # the headings down to it, joined by ` > `; unique in the file
    heading: Heading
    parents: tuple[Heading, ...]  # without the file's title
    end: int
    text: str
    why_stays: str  # how moving it would change what loads; empty if it can move

    @property
    def start(self) -> int:
        return self.heading.start

    def holds(self, other: "Section") -> bool:
        return self.start <= other.start and other.end <= self.end


def sections_of(text: str) -> list[Section]:
    """Outer sections come before those inside them.

    Our generated block ends a section, and is part of none.
    """
    lines = lines_of(text)
    block = locate_block(text)
    found = headings(text)
    if block:
        found = [heading for heading in found if not block.begin <= heading.start <= block.end]
    found = _without_title(found)
    imports = read_document(text).imports
    import_lines = [mention.line - 1 for mention in imports if "." in mention.target]
    tags = enclosures(text)

    sections = []
    name_counts: Counter[str] = Counter()
    parents: list[Heading] = []
    for position, heading in enumerate(found):
        parents = [parent for parent in parents if parent.level < heading.level]
        end = _end_of(heading, found[position + 1 :], len(lines))
        if block and heading.start < block.begin < end:
            end = block.begin
        name = " > ".join(one.text for one in [*parents, heading])
        name_counts[name] += 1
        if name_counts[name] > 1:
            name += f" ({name_counts[name]})"
        section = Section(
            name=name,
            heading=heading,
            parents=tuple(parents),
            end=end,
            text="".join(lines[heading.start : end]),
            why_stays=_why_stays(heading.start, end, import_lines, tags),
        )
        sections.append(section)
        parents.append(heading)
    return sections


def _without_title(found: list[Heading]) -> list[Heading]:
    """The first heading is the file's title if it is the only one of level 1."""
    levels = [heading.level for heading in found]
    if levels.count(1) == 1 and levels[0] == 1:
        return found[1:]
    return found


def _end_of(heading: Heading, later: list[Heading], line_count: int) -> int:
    for other in later:
        if other.level <= heading.level:
            return other.start
    return line_count


def _why_stays(start: int, end: int, import_lines: list[int], tags: list[Enclosure]) -> str:
    if any(start <= line < end for line in import_lines):
        return "it imports a file, which would load at launch all the same"
    for tag in tags:
        if tag.is_cut_by(start, end):
            return f"the {tag.shown} would be parted from the text that it encloses"
    return ""
