"""A Markdown file cut into its headings, paragraphs, list items and table rows."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.text import one_line
from scarlog.store.instructions.markdown import block_tokens, without_comments

if TYPE_CHECKING:
    from markdown_it.token import Token


CODE = "code"
_PLAIN_CODE = LazyRegex(r"(?i)|(?:ba|z)?sh|shell|console|terminal|text|txt|plain(?:text)?|tree")


class Passage(NamedTuple):
    """A list item, a paragraph or a table row, as written but on one line and without comments."""

    kind: str  # item, paragraph or row; or code, for one line of a code block
    text: str
    line: int
    end: int
    headings: tuple[str, ...]  # those above it, outermost first
    lead_in: str  # for an item: the item that it is nested in, or the paragraph that opens its list
    is_step: bool = False  # an item of a numbered list


class Heading(NamedTuple):
    level: int
    text: str
    start: int  # lines from 0; `end` is past the last
    end: int


def headings(text: str) -> list[Heading]:
    """Those at the top level, outside lists and quotations."""
    return headings_in(block_tokens(text))


def headings_in(tokens: "list[Token]") -> list[Heading]:
    found = []
    for token, inline in pairwise(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            level = int(token.tag.removeprefix("h"))
            start, end = token.map
            found.append(Heading(level, _joined([inline]), start, end))
    return found


def passages(tokens: "list[Token]") -> Iterator[Passage]:
    titles: dict[str, str] = {}  # the headings above this point, by their tags `h1` to `h6`
    previous_paragraph = ""
    lead_ins: list[str] = []  # one for each open list
    open_items: list[list[Token]] = []  # the paragraphs of each
    for position, token in enumerate(tokens):
        trail = tuple(titles.values())
        if token.type == "heading_open":
            titles = {tag: text for tag, text in titles.items() if tag < token.tag}
            titles[token.tag] = _joined([tokens[position + 1]])
            previous_paragraph = ""
        elif token.type in ("bullet_list_open", "ordered_list_open"):
            lead_ins.append(_joined(open_items[-1]) if open_items else previous_paragraph)
        elif token.type in ("bullet_list_close", "ordered_list_close"):
            lead_ins.pop()
            previous_paragraph = ""
        elif token.type == "list_item_open":
            open_items.append([])
        elif token.type == "list_item_close":
            for item in _passage("item", open_items.pop(), trail, lead_ins[-1]):
                yield item._replace(is_step=token.markup in (".", ")"))
        elif token.type == "paragraph_open":
            inline = tokens[position + 1]
            if open_items:
                open_items[-1].append(inline)
            else:
                previous_paragraph = _joined([inline])
                yield from _passage("paragraph", [inline], trail)
        elif token.type == "tr_open":
            yield from _passage("row", _cells(tokens, position), trail)
        elif token.type in ("fence", "code_block", "hr"):
            previous_paragraph = ""


def code_passages(tokens: "list[Token]") -> Iterator[Passage]:
    """Each line of the fenced blocks that are in no programming language.

    Its lead-in is the text above the block, or the comment above the line.
    """
    above = ""
    for token in tokens:
        if token.type == "inline":
            above = _joined([token])
        elif token.type == "fence" and token.map and _PLAIN_CODE.fullmatch(token.info.strip()):
            comment = ""
            for number, line in enumerate(token.content.split("\n"), start=token.map[0] + 2):
                if line.lstrip().startswith("#"):
                    comment = line
                elif text := line.strip():
                    yield Passage(CODE, text, number, number, (), f"{above} {comment}".strip())


def _cells(tokens: "list[Token]", row_start: int) -> "list[Token]":
    """The content of each cell of the table row that opens at this position."""
    cells = []
    position = row_start
    while tokens[position].type != "tr_close":
        if tokens[position].type == "inline":
            cells.append(tokens[position])
        position += 1
    return cells


def _joined(inlines: "list[Token]", separator: str = " ") -> str:
    return one_line(separator.join(without_comments(token.content) for token in inlines))


def _passage(
    kind: str, inlines: "list[Token]", headings: tuple[str, ...], lead_in: str = ""
) -> Iterator[Passage]:
    """One passage, or none if it has no text."""
    text = _joined(inlines, " | " if kind == "row" else " ")
    if text and inlines[0].map and inlines[-1].map:
        first_line = inlines[0].map[0] + 1
        last_line = inlines[-1].map[1]
        yield Passage(kind, text, first_line, last_line, headings, lead_in)
