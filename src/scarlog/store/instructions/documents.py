"""An instruction file as Claude Code reads it: the text that loads, and the file's imports."""

import re
from typing import TYPE_CHECKING, NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.marked_blocks import GENERATED, MARKDOWN, Block, find_block
from scarlog.base.text import lines_of
from scarlog.base.tokens import estimate_tokens
from scarlog.model.findings import Finding
from scarlog.store.instructions.frontmatter import Frontmatter, read_frontmatter
from scarlog.store.instructions.imports import Import, imports_in
from scarlog.store.instructions.markdown import (
    COMMENT,
    block_tokens,
    code_lines,
    is_generated,
)
from scarlog.store.instructions.passages import CODE, Passage
from scarlog.store.reading import FileReader, Loaded

if TYPE_CHECKING:
    from markdown_it.token import Token


_OUR_COMMENT_LINE = LazyRegex(rf"(?m)^<!-- (?:{GENERATED}|prettier-ignore-).*-->\n")
_WRAPPED_ITEM = LazyRegex(r"(?m)^- .*(?:\n  (?![-*+] |\d+\. |```)\S.*)+")


class Document(NamedTuple):
    frontmatter: Frontmatter
    # What reaches the model: the text without frontmatter and top-level comments.
    lines: int
    bytes: int
    tokens: int  # an estimate
    generated: bool = False  # the whole file is ours
    block: Block | None = None
    imports: tuple[Import, ...] = ()
    passages: tuple[Passage, ...] = ()  # only the hand-written ones
    code: tuple[Passage, ...] = ()  # and the lines of their commands and listings


def load_document(files: FileReader, path: str) -> Loaded[Document | None]:
    """From a snapshot, through the cache."""
    return files.load(path, _read_document_file, INSTRUCTION_LIMIT)


def _read_document_file(path: str, text: str, faults: list[Finding]) -> Document:
    return read_document(text)


def read_document(text: str) -> Document:
    frontmatter = read_frontmatter(text)
    body = text[frontmatter.length :]
    generated = is_generated(text)
    # Most generated files have no import and no comment but ours, so they need no parser.
    if generated and "@" not in body:
        loaded = _without_layout(_OUR_COMMENT_LINE.sub("", body))
        if "<!--" not in loaded:
            return _measured(frontmatter, loaded)._replace(generated=True)

    from scarlog.store.instructions.hand_written import hand_written  # a warm run parses nothing

    tokens = block_tokens(text)
    lines = lines_of(text)
    try:
        block = find_block(lines, MARKDOWN, code_lines(tokens))
    except Unreadable:  # stale-output reports it
        block = None
    frontmatter_lines = text.count("\n", 0, frontmatter.length)
    kept = _without_top_level_comments(body, tokens, frontmatter_lines)
    if generated:
        kept = [_without_layout("".join(kept))]
    elif block:
        end = block.end + 1
        if lines[end : end + 1] == ["\n"]:  # a formatter puts it after the marker
            end += 1
        ours = slice(block.begin - frontmatter_lines, end - frontmatter_lines)
        kept[ours] = [_without_layout("".join(kept[ours]))]
    written = [] if generated else list(hand_written(text, tokens, block))
    return _measured(frontmatter, "".join(kept))._replace(
        generated=generated,
        block=block,
        imports=tuple(imports_in(tokens, lines)),
        passages=tuple(passage for passage in written if passage.kind != CODE),
        code=tuple(passage for passage in written if passage.kind == CODE),
    )


def _without_layout(generated: str) -> str:
    """Generated text has one size, however a formatter pads or wraps it.

    Otherwise a formatter would take a baselined file over its budget.
    """
    text = _WRAPPED_ITEM.sub(lambda item: item[0].replace("\n  ", " "), generated)
    text = re.sub(r"\n{3,}", "\n\n", text).strip("\n")
    return f"{text}\n" if text else ""


def _measured(frontmatter: Frontmatter, loaded: str) -> Document:
    """A document with the sizes of the text that loads."""
    return Document(
        frontmatter,
        lines=len(lines_of(loaded)),
        bytes=len(loaded.encode()),
        tokens=estimate_tokens(loaded),
    )


def _without_top_level_comments(
    body: str, tokens: "list[Token]", frontmatter_lines: int
) -> list[str]:
    """The tokens count the lines of the whole file, and `body` starts after the frontmatter."""
    lines = lines_of(body)
    for token in tokens:
        if token.type != "html_block" or token.level != 0 or not token.map:
            continue
        if not token.content.lstrip().startswith("<!--"):
            continue
        start = token.map[0] - frontmatter_lines
        end = token.map[1] - frontmatter_lines
        # The lines are emptied and not removed, so that later tokens keep their numbers.
        replacement = [""] * (end - start)
        rest = COMMENT.sub("", token.content)
        if rest.strip():
            replacement[0] = rest
        lines[start:end] = replacement
    return lines
