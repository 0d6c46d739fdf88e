"""The one Markdown reader: its tokens, and the places of code, comments and generated text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.marked_blocks import GENERATED, MARKDOWN, Block, find_block
from scarlog.base.text import lines_of
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.model.fields import Value
from scarlog.store.instructions.frontmatter import read_frontmatter

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

COMMENT = LazyRegex(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
# Group 1 is set for a code span, in which `<!--` starts no comment.
_CODE_OR_COMMENT = LazyRegex(f"{CODE_SPAN.pattern}|{COMMENT.pattern}", re.DOTALL)


@cache
def _parser(inline: bool = False) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable("table")
    parser.disable("text_join")  # so that an escaped `\@` stays a token of its own
    if not inline:
        parser.disable("inline")
    return parser


def block_tokens(text: str, references: dict[str, object] | None = None) -> "list[Token]":
    """Frontmatter is blanked and not cut, so that lines keep their numbers.

    `references` receives the text's link definitions, for `inline_tokens`.
    """
    length = read_frontmatter(text).length
    return _parser().parse("\n" * text.count("\n", 0, length) + text[length:], references)


def inline_tokens(text: str, references: dict[str, object] | None = None) -> "list[Token]":
    return _parser(inline=True).parseInline(text, references)[0].children or []


def is_generated(text: str) -> bool:
    """Whether our header is the first thing after the frontmatter."""
    header = rf"(?:---\n(?:.*\n)*?---\n)?\s*<!-- {GENERATED}\b"
    return re.match(header, text) is not None or has_flattened_frontmatter(text)


def has_flattened_frontmatter(text: str) -> bool:
    """Whether it is a file of ours whose frontmatter mdformat, without its plugin, made text."""
    return re.match(rf"_{{70}}\n(?:.*\n)*?<!-- {GENERATED}\b", text) is not None


def locate_block(text: str) -> Block | None:
    if "scarlog:" not in text:
        return None
    return find_block(lines_of(text), MARKDOWN, code_lines(block_tokens(text)))


def code_lines(tokens: "list[Token]") -> set[int]:
    """The lines of all code blocks, counted from 0."""
    lines: set[int] = set()
    for token in tokens:
        if token.type in ("fence", "code_block") and token.map:
            lines.update(range(*token.map))
    return lines


def unclosed_fence(text: str) -> int | None:
    """The line, from 0, of a code fence that never closes. Appended text would become code."""
    last = block_tokens(f"{text}\n\nend\n")[-1]
    if last.type == "fence" and last.map:
        return last.map[0]
    return None


def without_comments(text: str) -> str:
    if "<!--" not in text:
        return text
    return _CODE_OR_COMMENT.sub(_keep_code, text)


def _keep_code(found: re.Match[str]) -> str:
    return found[0] if found[1] else ""


def comments(text: str) -> Iterator[Value]:
    """Each HTML comment outside code, with its first line."""
    for token in block_tokens(text):
        if token.type not in ("html_block", "inline") or not token.map:
            continue
        first_line = token.map[0] + 1
        for found in _CODE_OR_COMMENT.finditer(token.content):
            is_code = found[1]
            if not is_code:
                yield Value(found[0], first_line + token.content.count("\n", 0, found.start()))
