"""The text that the team wrote: that inside tags too, and none that a tool generates."""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.marked_blocks import Block
from scarlog.base.text import lines_of
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.store.instructions.enclosures import TAG, Enclosure, enclosures
from scarlog.store.instructions.markdown import block_tokens
from scarlog.store.instructions.passages import Passage, code_passages, passages

if TYPE_CHECKING:
    from markdown_it.token import Token

_OPENS_WITH_TAG = LazyRegex(r"\s*</?(?!(?:pre|script|style|textarea)\b)[^\W\d][\w.-]*[\s>]")
_CODE_OR_TAG = LazyRegex(f"{CODE_SPAN.pattern}|{TAG.pattern}")
_SHOWS_ONLY = LazyRegex(r"example|template|^(?:bad|wrong|incorrect|code|pre)$")  # a tag's name


def hand_written(text: str, tokens: "list[Token]", ours: Block | None) -> Iterator[Passage]:
    """The passages, and the lines of code blocks that hold commands or plain text."""
    around: dict[int, list[Enclosure]] = {}  # by line, from 1
    for enclosure in enclosures(text, tokens):
        if enclosure.end - enclosure.start > 1:
            for line in range(enclosure.start + 1, enclosure.end + 1):
                around.setdefault(line, []).append(enclosure)
    untagged = tokens_without_tags(text, tokens)
    for passage in [*passages(untagged), *code_passages(untagged)]:
        outer = around.get(passage.line, [])
        if ours and ours.begin < passage.line <= ours.end:
            continue
        if not any(map(_holds_no_instruction, outer)):
            yield _under_tags(passage, [enclosure for enclosure in outer if enclosure.is_tag])


def _holds_no_instruction(enclosure: Enclosure) -> bool:
    return enclosure.generated or (enclosure.is_tag and bool(_SHOWS_ONLY.search(enclosure.name)))


def _under_tags(passage: Passage, tags: list[Enclosure]) -> Passage:
    """A tag's name says what a heading would, and its condition what a lead-in would."""
    if not tags:
        return passage
    conditions = [f"If {tag.condition}:" for tag in tags if tag.condition]
    return passage._replace(
        headings=(*passage.headings, *(tag.name for tag in tags)),
        lead_in=passage.lead_in or "".join(conditions[-1:]),
    )


def tokens_without_tags(text: str, tokens: "list[Token]") -> "list[Token]":
    """To Markdown, the lines from a tag to the next empty one are HTML. To a model they are text.

    Lines keep their numbers.
    """
    lines = lines_of(text)
    has_tags = False
    for token in tokens:
        is_block = token.type == "html_block" or (token.type == "inline" and token.level == 1)
        if is_block and token.map and _OPENS_WITH_TAG.match(lines[token.map[0]]):
            start, end = token.map
            lines[start:end] = _untagged("".join(lines[start:end]), keep_indent=token.level > 0)
            has_tags = True
    return block_tokens("".join(lines)) if has_tags else tokens


def _untagged(block: str, keep_indent: bool) -> list[str]:
    """Text is often indented inside a tag, which would make it code."""
    text = _CODE_OR_TAG.sub(
        lambda found: found[0] if found[1] else "\n" * found[0].count("\n"), block
    )
    lines = lines_of(text if keep_indent else textwrap.dedent(text))
    return lines + [""] * (len(lines_of(block)) - len(lines))
