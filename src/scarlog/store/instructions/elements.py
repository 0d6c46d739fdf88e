"""The top-level pieces of a Markdown text. Lines count from 0, and `end` is past the last."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it.token import Token


class Element(NamedTuple):
    kind: str  # markdown-it's name
    start: int
    end: int
    items: list[list[int]]


def elements_of(tokens: "list[Token]") -> list[Element]:
    """What stands at the top level, with the lines of a list's items."""
    elements: list[Element] = []
    for token in tokens:
        if token.map and token.level == 0:
            start, end = token.map
            elements.append(Element(token.type.removesuffix("_open"), start, end, []))
        elif token.map and token.level == 1 and token.type == "list_item_open":
            elements[-1].items.append(token.map)
    return elements
