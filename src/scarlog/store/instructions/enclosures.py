"""Tags that enclose part of a Markdown file, such as `<important if="...">` or `<details>`.

Such a tag says when its text applies, so the text means something else without it.
"""

import re
from typing import NamedTuple

from scarlog.base.text import lines_of
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.store.instructions.markdown import COMMENT, block_tokens, code_lines

_TAG = re.compile(r"""<(?P<closes>/?)(?P<name>[^\W\d][\w.-]*+)(?:\s(?:[^<>"]|"[^"\n]*+")*+)?>""")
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


def enclosures(text: str) -> list[Enclosure]:
    if "<" not in text:
        return []
    lines = _without_code(text)
    visible = "".join(lines)
    found: list[Enclosure] = []
    opened: dict[
        str, list[tuple[int, bool]]
    ] = {}  # by name: the line, and whether the tag has it to itself
    line, position = 0, 0
    for tag in _TAG.finditer(visible):
        line += visible.count("\n", position, tag.start())
        position = tag.start()
        name = tag["name"].lower()
        if not tag["closes"] and not tag.group().endswith("/>"):
            opened.setdefault(name, []).append((line, lines[line].strip() == tag.group()))
        elif tag["closes"] and opened.get(name):
            found.append(Enclosure(name, opened[name].pop()[0], line + 1))
    # In a sentence, a tag that never closes is a placeholder, as in `git push <remote>`.
    for name, starts in opened.items():
        found += [
            Enclosure(name, start, len(lines))
            for start, alone in starts
            if alone and name not in _NEVER_CLOSED
        ]
    return found


def _without_code(text: str) -> list[str]:
    """The lines, with their numbers kept."""
    code = code_lines(block_tokens(text))
    prose = "".join(
        "\n" if number in code else CODE_SPAN.sub("", line)
        for number, line in enumerate(lines_of(text))
    )
    return lines_of(COMMENT.sub(lambda comment: "\n" * comment.group().count("\n"), prose))
