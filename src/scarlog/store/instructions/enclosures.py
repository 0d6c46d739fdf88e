"""Tags that enclose part of a Markdown file, such as `<important if="...">` or `<details>`.

Such a tag says when its text applies, so the text means something else without it.
"""

import re
from typing import NamedTuple

from scarlog.base.text import lines_of
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.store.instructions.markdown import COMMENT, block_tokens, code_lines

_TAG = re.compile(
    r"<(?P<closes>/?)(?P<name>[^\W\d][\w.-]*+)"
    r'(?:\s(?:[^<>"]|"[^"\n]*+")*+)?>'  # attributes, whose quoted values may hold `>`
)
_NEVER_CLOSED = ("br", "hr", "img", "input", "meta", "link", "source", "p", "a")


class Enclosure(NamedTuple):
    name: str
    start: int  # lines from 0; `end` is past the last
    end: int

    def holds(self, line: int) -> bool:
        return self.start <= line < self.end

    def is_cut_by(self, start: int, end: int) -> bool:
        """Whether taking these lines out would part a tag from some of its text."""
        overlaps = start < self.end and self.start < end
        return overlaps and not (start <= self.start and self.end <= end)


class _OpenTag(NamedTuple):
    line: int
    alone: bool  # nothing else stands on its line


def enclosures(text: str) -> list[Enclosure]:
    if "<" not in text:
        return []
    lines = _prose_lines(text)
    prose = "".join(lines)
    found = []
    open_tags: dict[str, list[_OpenTag]] = {}  # by name
    line = 0
    position = 0
    for tag in _TAG.finditer(prose):
        line += prose.count("\n", position, tag.start())
        position = tag.start()
        name = tag["name"].lower()
        if not tag["closes"] and not tag[0].endswith("/>"):
            alone = lines[line].strip() == tag[0]
            open_tags.setdefault(name, []).append(_OpenTag(line, alone))
        elif tag["closes"] and open_tags.get(name):
            opening = open_tags[name].pop()
            found.append(Enclosure(name, opening.line, line + 1))

    for name, unclosed in open_tags.items():
        for opening in unclosed:
            # In a sentence, a tag that never closes is a placeholder, as in `git push <remote>`.
            if opening.alone and name not in _NEVER_CLOSED:
                found.append(Enclosure(name, opening.line, len(lines)))
    return found


def _prose_lines(text: str) -> list[str]:
    """The lines without code and comments. Each keeps its number."""
    code = code_lines(block_tokens(text))
    lines = []
    for number, line in enumerate(lines_of(text)):
        lines.append("\n" if number in code else CODE_SPAN.sub("", line))
    prose = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), "".join(lines))
    return lines_of(prose)
