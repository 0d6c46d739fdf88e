"""The text between two headings, cut into pieces that each make sense alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.lint.orders import ends_in_colon
from scarlog.store.instructions.elements import Element

_SHORT_LIST = 1200  # characters; with its lead-in, such a list is one piece
_LONG_TABLE = 3000  # each row of such a table is a piece, and its head is their lead-in
_LONG_STEP = 300  # a numbered list of items this long is a catalogue, and not a sequence
_ONLY_A_LABEL = re.compile(r"\W*(\*\*|__)[^*_]+\1[^.]{0,60}")
_REFERS_BACK = re.compile(
    r"(?i)[\s>*_+-]*(?:this|that|these|those|it|its|they|both|either|then|otherwise|so|but|however"
    r"|also|instead|or|and|the (?:above|same|former|latter|result)|why|note|example|exception)s?\b"
)


class Block(NamedTuple):
    """Lines count from 0, and `end` is past the last."""

    start: int
    end: int
    is_item: bool = False
    lead_in: range = range(0)  # the lines that open an item's list


def blocks_of(elements: list[Element], lines: list[str]) -> list[Block]:
    blocks: list[Block] = []
    is_open = False  # the last block announces what follows it
    for element in elements:
        text = "".join(lines[element.start : element.end]).strip()
        if element.kind == "hr":
            is_open = False
        elif element.kind == "table" and len(text) > _LONG_TABLE:
            head = range(blocks.pop().start if is_open else element.start, element.start + 2)
            blocks += [Block(row, row + 1, True, head) for row in range(head.stop, element.end)]
            is_open = False
        elif _is_list_of_pieces(element, len(text), is_open):
            lead_in = range(*blocks.pop()[:2]) if is_open else range(0)
            blocks += _items(element, lines, lead_in)
            is_open = False
        else:
            is_example = element.kind in ("fence", "code_block") and len(text) < _SHORT_LIST
            if blocks and (is_open or is_example or _REFERS_BACK.match(text)):
                blocks[-1] = blocks[-1]._replace(end=element.end)
            else:
                blocks.append(Block(element.start, element.end))
            has_no_gap = bool("".join(lines[element.end : element.end + 1]).strip())
            is_open = _announces(element, text) or (element.kind == "paragraph" and has_no_gap)
    return [_without_empty_end(block, lines) for block in blocks]


def _announces(element: Element, text: str) -> bool:
    if element.kind == "html_block":
        return True  # a comment, such as a waiver, is about what follows it
    is_label = _ONLY_A_LABEL.fullmatch(text) is not None
    return element.kind == "paragraph" and (ends_in_colon(text) or is_label)


def _is_list_of_pieces(element: Element, length: int, has_lead_in: bool) -> bool:
    if element.kind == "ordered_list":
        return length > max(_LONG_STEP * len(element.items), 3 * _SHORT_LIST)
    return element.kind == "bullet_list" and (length > _SHORT_LIST or not has_lead_in)


def _items(element: Element, lines: list[str], lead_in: range) -> Iterator[Block]:
    """An item that refers back to the one before it is one piece with that."""
    starts = [element.start]
    starts += [start for start, _ in element.items[1:] if not _REFERS_BACK.match(lines[start])]
    for start, end in zip(starts, [*starts[1:], element.end], strict=True):
        yield Block(start, end, is_item=True, lead_in=lead_in)


def _without_empty_end(block: Block, lines: list[str]) -> Block:
    end = block.end
    while end - 1 > block.start and not lines[end - 1].strip():
        end -= 1
    return block._replace(end=end)
