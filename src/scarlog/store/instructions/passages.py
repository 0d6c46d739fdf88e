"""What a Markdown file says, piece by piece: its headings, paragraphs, list items and table rows."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from scarlog.base.text import one_line
from scarlog.store.instructions.markdown import block_tokens, without_comments

if TYPE_CHECKING:
    from markdown_it.token import Token


class Passage(NamedTuple):
    """A list item, a paragraph or a table row, as written but on one line and without comments."""

    kind: str  # item, paragraph or row
    text: str
    line: int
    end: int
    headings: tuple[str, ...]  # those above it, outermost first
    lead_in: str  # for an item: the item that it is nested in, or the paragraph that opens its list


class Heading(NamedTuple):
    level: int
    text: str
    start: int  # lines from 0; `end` is past the last
    end: int


def headings(text: str) -> list[Heading]:
    """Those at the top level, outside lists and quotations."""
    return [
        Heading(int(token.tag[1]), _joined([inline]), token.map[0], token.map[1])
        for token, inline in pairwise(block_tokens(text))
        if token.type == "heading_open" and token.level == 0 and token.map
    ]


def passages(tokens: "list[Token]") -> Iterator[Passage]:
    titles: dict[str, str] = {}
    above = ""  # the paragraph just before
    lead_ins: list[str] = []  # one for each open list
    items: list[list[Token]] = []  # the paragraphs of each open item
    for position, token in enumerate(tokens):
        trail = tuple(titles.values())
        if token.type == "heading_open":
            titles = {tag: text for tag, text in titles.items() if tag < token.tag}
            titles[token.tag], above = _joined([tokens[position + 1]]), ""
        elif token.type in ("bullet_list_open", "ordered_list_open"):
            lead_ins.append(_joined(items[-1]) if items else above)
        elif token.type in ("bullet_list_close", "ordered_list_close"):
            lead_ins.pop()
            above = ""
        elif token.type == "list_item_open":
            items.append([])
        elif token.type == "list_item_close":
            yield from _passage("item", items.pop(), trail, lead_ins[-1])
        elif token.type == "paragraph_open" and items:
            items[-1].append(tokens[position + 1])
        elif token.type == "paragraph_open":
            above = _joined([tokens[position + 1]])
            yield from _passage("paragraph", [tokens[position + 1]], trail, "")
        elif token.type == "tr_open":
            end = next(n for n in range(position, len(tokens)) if tokens[n].type == "tr_close")
            yield from _passage("row", tokens[position + 2 : end : 3], trail, "")
        elif token.type in ("fence", "code_block", "hr"):
            above = ""


def _joined(inlines: "list[Token]", separator: str = " ") -> str:
    return one_line(separator.join(without_comments(token.content) for token in inlines))


def _passage(
    kind: str, inlines: "list[Token]", headings: tuple[str, ...], lead_in: str
) -> Iterator[Passage]:
    text = _joined(inlines, " | " if kind == "row" else " ")
    if text and inlines[0].map and inlines[-1].map:
        yield Passage(kind, text, inlines[0].map[0] + 1, inlines[-1].map[1], headings, lead_in)
