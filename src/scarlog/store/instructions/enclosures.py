"""What encloses part of a Markdown file: a tag, or a pair of marker comments.

A tag such as `<important if="...">` says when its text applies, so the text means something else
without it. Markers such as `<!-- BEGIN:kit -->` tell another tool which text is its own.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.text import lines_of
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.store.instructions.markdown import COMMENT, block_tokens, code_lines

if TYPE_CHECKING:
    from markdown_it.token import Token

TAG = LazyRegex(
    r"<(?P<closes>/?)(?P<name>[^\W\d][\w.-]*+)"
    r'(?P<attributes>\s(?:[^<>"]|"[^"\n]*+")*+)?>'  # a quoted value may hold `>`
)
_NEVER_CLOSED = ("br", "hr", "img", "input", "meta", "link", "source", "p", "a")
_CONDITION = LazyRegex(r"""\b(?:if|when)=["']([^"'\n]+)""")
# Tags that a tool puts around what it writes.
_GENERATED_TAG = LazyRegex(r"generated|^claude-mem-|^laravel-boost-|^skills_system$")

_MARKER_LINE = LazyRegex(r"\s*<!--(?P<text>.{1,200}?)-->\s*")
_MARKER_WORD = LazyRegex(r"[^\W_]+")
_OPENING_WORDS = frozenset(["begin", "start"])
_CLOSING_WORDS = frozenset(["end", "stop"])
# Markers with these words set aside a place for people to write in.
_FOR_PEOPLE = frozenset(["manual", "custom", "user", "local", "team", "ignore", "scarlog"])


class Enclosure(NamedTuple):
    name: str
    start: int  # lines from 0; `end` is past the last
    end: int
    is_tag: bool = True
    generated: bool = False  # another tool writes it, and would undo an edit
    condition: str = ""

    @property
    def shown(self) -> str:
        return f"`<{self.name}>`" if self.is_tag else f"`{self.name}` markers"

    def holds(self, line: int) -> bool:
        return self.start <= line < self.end

    def overlaps(self, start: int, end: int) -> bool:
        return start < self.end and self.start < end

    def is_cut_by(self, start: int, end: int) -> bool:
        """Whether taking these lines out would part a tag from some of its text."""
        return self.overlaps(start, end) and not (start <= self.start and self.end <= end)


class _OpenTag(NamedTuple):
    line: int
    alone: bool  # nothing else stands on its line
    attributes: str


def enclosures(text: str, tokens: "list[Token] | None" = None) -> list[Enclosure]:
    """Outermost first. `tokens` saves parsing the text again."""
    if "<" not in text:
        return []
    code = code_lines(tokens or block_tokens(text))
    lines = []
    for number, line in enumerate(lines_of(text)):
        lines.append("\n" if number in code else CODE_SPAN.sub("", line))
    prose = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), "".join(lines))
    found = [*_tags(prose), *_marked_blocks(lines)]
    return sorted(found, key=lambda enclosure: (enclosure.start, -enclosure.end))


def _tags(prose: str) -> Iterator[Enclosure]:
    lines = lines_of(prose)
    open_tags: dict[str, list[_OpenTag]] = {}  # by name
    line = 0
    position = 0
    for tag in TAG.finditer(prose):
        line += prose.count("\n", position, tag.start())
        position = tag.start()
        name = tag["name"].lower()
        if not tag["closes"] and not tag[0].endswith("/>"):
            alone = lines[line].strip() == tag[0]
            open_tags.setdefault(name, []).append(_OpenTag(line, alone, tag["attributes"] or ""))
        elif tag["closes"] and open_tags.get(name):
            yield _tag(name, open_tags[name].pop(), end=line + 1)

    for name, unclosed in open_tags.items():
        for opening in unclosed:
            # In a sentence, a tag that never closes is a placeholder, as in `git push <remote>`.
            if opening.alone and name not in _NEVER_CLOSED:
                yield _tag(name, opening, end=len(lines))


def _tag(name: str, opening: _OpenTag, end: int) -> Enclosure:
    condition = _CONDITION.search(opening.attributes)
    generated = _GENERATED_TAG.search(name) is not None
    return Enclosure(name, opening.line, end, True, generated, condition[1] if condition else "")


def _marked_blocks(lines: list[str]) -> Iterator[Enclosure]:
    """An opening marker may add words to those of the closing one, such as a version."""
    opened: list[tuple[int, list[str]]] = []
    for number, line in enumerate(lines):
        marker = _MARKER_LINE.fullmatch(line)
        if not marker:
            continue
        words = _MARKER_WORD.findall(marker["text"].lower())
        name = [word for word in words if word not in _OPENING_WORDS | _CLOSING_WORDS]
        closes = marker["text"].strip().startswith("/") or not _CLOSING_WORDS.isdisjoint(words[:8])
        if not closes or not _OPENING_WORDS.isdisjoint(words):
            opened = [*opened[-50:], (number, name)]
            continue
        for start, opening in reversed(opened):
            if opening and opening[:1] == name[:1] and _is_same_name(opening, name):
                opened.remove((start, opening))
                generated = _FOR_PEOPLE.isdisjoint(name) and name != ["project"]
                yield Enclosure(" ".join(name), start, number + 1, False, generated)
                break


def _is_same_name(opening: list[str], closing: list[str]) -> bool:
    shared = min(len(opening), len(closing), 2)
    return opening[:shared] == closing[:shared]
