"""What a Markdown text says, apart from how a formatter lays it out."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from scarlog.base.digests import digest
from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.text import lines_of, one_line
from scarlog.store.instructions.frontmatter import frontmatter_values, read_frontmatter
from scarlog.store.instructions.imports import import_paths
from scarlog.store.instructions.markdown import block_tokens, inline_tokens

if TYPE_CHECKING:
    from markdown_it.token import Token

_DIRECTIVE = LazyRegex(r"<!-- (?:markdownlint-|prettier-ignore|scarlog renderer )[^>]*-->")
# A formatter joins two lists that differ only in their bullets. The items stay.
_LISTS = ("bullet_list_open", "bullet_list_close", "ordered_list_open", "ordered_list_close")
_KEPT_FORMS = ("frontmatter", "p", "li p")
_HEADING_END = ".,;:!"  # which `markdownlint --fix` removes


class Piece(NamedTuple):
    """A paragraph, heading, table cell, code block or comment, or the frontmatter."""

    form: str  # the blocks that it stands in, such as `li p`
    text: str  # with one spelling for each kind of inline markup
    lines: tuple[str, ...]  # as they are written
    start: int = 0  # the first one's number, from 0


def wording(text: str) -> str:
    """A digest that a formatter does not change, and that any other edit does."""
    return digest(*(f"{piece.form} {piece.text}" for piece in pieces(text)))


def outline(text: str) -> str:
    """A digest of which blocks the text has, whatever they say."""
    return digest("outline", *(piece.form for piece in pieces(text)))


def in_layout_of(old: str, new: str) -> str:
    """The new text, in which each paragraph that the old one has too is written as it is there."""
    old_lines = {(piece.form, piece.text): piece.lines for piece in pieces(old)}
    lines = lines_of(new)
    for piece in reversed(list(pieces(new))):
        kept = old_lines.get((piece.form, piece.text))
        if kept and piece.form in _KEPT_FORMS and _bullet_of(kept) == _bullet_of(piece.lines):
            lines[piece.start : piece.start + len(piece.lines)] = [f"{line}\n" for line in kept]
    merged = "".join(lines)
    return merged if merged == new or wording(merged) == wording(new) else new


def _bullet_of(lines: tuple[str, ...]) -> list[str]:
    return re.findall(r"^ *(?:[-*+] +)?", lines[0])


def pieces(text: str) -> Iterator[Piece]:
    lines = [line.rstrip("\n") for line in lines_of(text)]
    if frontmatter := _frontmatter_piece(text):
        yield frontmatter
    references: dict[str, object] = {}
    enclosing: list[str] = []
    for token in block_tokens(text, references):
        if token.type in _LISTS:
            continue
        if token.nesting > 0:
            is_numbered = token.type == "list_item_open" and token.info
            enclosing.append("numbered" if is_numbered else token.tag)
        elif token.nesting < 0:
            enclosing.pop()
        elif content := _content(token, references):
            form = " ".join([*enclosing, token.tag]).strip()
            if enclosing and re.fullmatch(r"h\d", enclosing[-1]):
                content = content.rstrip(_HEADING_END)
            start, end = token.map or (0, 0)
            yield Piece(form, content, tuple(lines[start:end]), start)


def _frontmatter_piece(text: str) -> Piece | None:
    frontmatter = read_frontmatter(text)
    if not frontmatter.length:
        return None
    source = text[: frontmatter.length]
    return Piece("frontmatter", frontmatter_values(text), tuple(source.splitlines()))


def _content(token: "Token", references: dict[str, object]) -> str:
    if token.type == "inline":
        words = "".join(map(_inline_text, inline_tokens(token.content, references)))
        # `\@x` and `@x` read the same, but only the second makes Claude Code load a file.
        imports = list(import_paths(token.content)) if "@" in words else []
        return one_line(" ".join([words, *imports]))
    if token.type == "html_block":
        return one_line(_DIRECTIVE.sub("", token.content))
    if token.type == "hr":
        return "---"
    code = [line.rstrip() for line in token.content.splitlines()]
    return "\n".join([token.info.strip(), *code]).rstrip()


def _inline_text(token: "Token") -> str:
    if token.type in ("softbreak", "hardbreak"):
        return " "
    if token.type == "code_inline":
        return f"`{token.content.strip()}`"
    if token.markup == "autolink":  # `markdownlint --fix` puts a bare URL in angle brackets
        return ""
    if token.tag:
        attributes = "".join(f" {value}" for value in token.attrs.values())
        return f"<{token.type}{attributes}>{token.content}"
    return token.content
