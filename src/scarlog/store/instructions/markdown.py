"""The one Markdown reader: its tokens, and where code, comments and our own text stand among them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from scarlog.base.marked_blocks import GENERATED, MARKDOWN, Block, find_block
from scarlog.base.text import lines_of
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.model.fields import Value
from scarlog.store.instructions.frontmatter import read_frontmatter

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_CODE_OR_COMMENT = re.compile(f"{CODE_SPAN.pattern}|{COMMENT.pattern}", re.DOTALL)


@cache
def _parser(inline: bool = False) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Without `text_join`, an escaped `\@` stays a token of its own.
    return (
        MarkdownIt("commonmark")
        .enable("table")
        .disable("text_join" if inline else ["inline", "text_join"])
    )


def block_tokens(text: str) -> "list[Token]":
    """Frontmatter is blanked and not cut, so that lines keep their numbers."""
    length = read_frontmatter(text).length
    return _parser().parse("\n" * text.count("\n", 0, length) + text[length:])


def inline_tokens(text: str) -> "list[Token]":
    return _parser(inline=True).parseInline(text)[0].children or []


def is_generated(text: str) -> bool:
    """Whether our header is the first thing after the frontmatter."""
    return re.match(rf"(?:---\n(?:.*\n)*?---\n)?\s*<!-- {GENERATED}\b", text) is not None


def locate_block(text: str) -> Block | None:
    return (
        find_block(lines_of(text), MARKDOWN, code_lines(block_tokens(text)))
        if "scarlog:" in text
        else None
    )


def code_lines(tokens: "list[Token]") -> set[int]:
    return {
        n
        for token in tokens
        if token.type in ("fence", "code_block") and token.map
        for n in range(*token.map)
    }


def unclosed_fence(text: str) -> int | None:
    """The line, from 0, of a code fence that runs to the end of the text and would swallow whatever is added."""
    last = block_tokens(f"{text}\n\nend\n")[-1]
    return last.map[0] if last.type == "fence" and last.map else None


def without_comments(text: str) -> str:
    return (
        _CODE_OR_COMMENT.sub(lambda found: found.group() if found.group(1) else "", text)
        if "<!--" in text
        else text
    )


def comments(text: str) -> Iterator[Value]:
    """Each HTML comment outside code, with its first line."""
    for token in block_tokens(text):
        if token.type in ("html_block", "inline") and token.map:
            for found in _CODE_OR_COMMENT.finditer(token.content):
                if not found.group(1):
                    yield Value(
                        found.group(),
                        token.map[0] + 1 + token.content.count("\n", 0, found.start()),
                    )
