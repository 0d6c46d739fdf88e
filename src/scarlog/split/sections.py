"""An instruction file as a tree of sections."""

from collections import Counter
from typing import NamedTuple

from scarlog.base.text import lines_of
from scarlog.store.instructions.documents import read_document
from scarlog.store.instructions.enclosures import enclosures
from scarlog.store.instructions.markdown import locate_block
from scarlog.store.instructions.passages import Heading, headings


class Section(NamedTuple):
    """A heading and all that is below it, subsections included. Lines count from 0, and `end` is past the last."""

    name: str  # the headings down to it, joined by ` > `; unique in the file
    heading: Heading
    parents: tuple[Heading, ...]  # without the file's title
    end: int
    text: str
    # Why moving it would change what loads, if it would.
    fixed: str

    @property
    def start(self) -> int:
        return self.heading.start

    def holds(self, other: "Section") -> bool:
        return self.start <= other.start and other.end <= self.end


def sections_of(text: str) -> list[Section]:
    """Outer sections come before those inside them. Our block ends a section, and is part of none."""
    lines, block = lines_of(text), locate_block(text)
    found = [h for h in headings(text) if not block or not block.begin <= h.start <= block.end]
    if found and all(other.level > found[0].level for other in found[1:]) and found[0].level == 1:
        found = found[1:]  # the title
    import_lines = [
        mention.line - 1 for mention in read_document(text).imports if "." in mention.target
    ]
    tags = enclosures(text)
    sections: list[Section] = []
    seen: Counter[str] = Counter()
    parents: list[Heading] = []
    for position, heading in enumerate(found):
        parents = [parent for parent in parents if parent.level < heading.level]
        end = next(
            (other.start for other in found[position + 1 :] if other.level <= heading.level),
            len(lines),
        )
        end = block.begin if block and heading.start < block.begin < end else end
        name = " > ".join(one.text for one in [*parents, heading])
        seen[name] += 1
        name += f" ({seen[name]})" * (seen[name] > 1)
        fixed = ""
        if any(heading.start <= line < end for line in import_lines):
            fixed = "it imports a file, which would load at launch all the same"
        elif tag := next((tag for tag in tags if tag.is_cut_by(heading.start, end)), None):
            fixed = f"`<{tag.name}>` would be parted from the text that it encloses"
        sections.append(
            Section(name, heading, tuple(parents), end, "".join(lines[heading.start : end]), fixed)
        )
        parents.append(heading)
    return sections
