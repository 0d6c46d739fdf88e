"""An instruction file as Claude Code takes it: what it loads from the file, and what the file imports."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.marked_blocks import MARKDOWN, Block, find_block
from scarlog.base.text import lines_of
from scarlog.store.instructions.frontmatter import Frontmatter, read_frontmatter
from scarlog.store.instructions.markdown import (
    COMMENT,
    block_tokens,
    code_lines,
    inline_tokens,
    is_generated,
)
from scarlog.store.instructions.passages import Passage, passages

if TYPE_CHECKING:
    from markdown_it.token import Token


_IMPORT = re.compile(r"(?:^|\s)@((?:[^\s\\]|\\ )+)")


class Import(NamedTuple):
    target: str
    line: int
    alone: bool  # nothing else stands on its line


class Document(NamedTuple):
    frontmatter: Frontmatter
    # What reaches the model: the text without frontmatter and top-level comments.
    lines: int
    bytes: int
    tokens: int  # an estimate
    generated: bool = False  # the whole file is ours
    block: Block | None = None
    imports: tuple[Import, ...] = ()
    passages: tuple[Passage, ...] = ()  # hand-written ones alone


def read_document(text: str) -> Document:
    frontmatter = read_frontmatter(text)
    body = text[frontmatter.length :]
    generated = is_generated(text)
    if (
        generated and "@" not in body and body.count("<!--") == 1
    ):  # most generated files need no parser
        loaded = body.partition("-->\n")[2]
        return Document(frontmatter, *_measure(loaded), True)
    tokens, lines = block_tokens(text), lines_of(text)
    try:
        block = find_block(lines, MARKDOWN, code_lines(tokens))
    except Unreadable:  # stale-output reports it
        block = None
    loaded = _loaded(tokens, lines_of(body), text.count("\n", 0, frontmatter.length))
    every = () if generated else passages(tokens)
    hand_written = tuple(p for p in every if not block or not block.begin < p.line <= block.end)
    imports = tuple(_imports(tokens, lines))
    return Document(frontmatter, *_measure(loaded), generated, block, imports, hand_written)


def _measure(text: str) -> tuple[int, int, int]:
    """A token is taken as four ASCII characters, or one of any other kind."""
    ascii_length = len(text.encode("ascii", "ignore"))
    return len(lines_of(text)), len(text.encode()), -(-ascii_length // 4) + len(text) - ascii_length


def _loaded(tokens: "list[Token]", lines: list[str], offset: int) -> str:
    for token in tokens:
        if (
            token.type == "html_block"
            and token.level == 0
            and token.map
            and token.content.lstrip().startswith("<!--")
        ):
            start, end = token.map[0] - offset, token.map[1] - offset
            rest = COMMENT.sub("", token.content)
            lines[start:end] = [rest if rest.strip() else "", *[""] * (end - start - 1)]
    return "".join(lines)


def _imports(tokens: "list[Token]", lines: list[str]) -> Iterator[Import]:
    for token in tokens:
        if token.type != "inline" or not token.map or "@" not in token.content:
            continue
        for child in inline_tokens(token.content.replace("\\ ", "\ue000")):
            for raw in (
                _IMPORT.findall(child.content.replace("\ue000", "\\ "))
                if child.type == "text"
                else ()
            ):
                line = next((n for n in range(*token.map) if f"@{raw}" in lines[n]), token.map[0])
                target = raw.partition("#")[0].rstrip(".,;:!?)").replace("\\ ", " ")
                if target:
                    yield Import(target, line + 1, lines[line].strip("-*+_> \t\n") == f"@{raw}")
