"""The one Markdown reader: what Claude Code loads from a file, what it imports, and what it says."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from scarlog.core.blocks import GENERATED, MARKDOWN, Block, find_block
from scarlog.core.errors import Unreadable
from scarlog.core.patterns import regex
from scarlog.core.records import Value
from scarlog.core.text import CODE_SPAN, lines_of, one_line
from scarlog.store.frontmatter import Frontmatter, read_frontmatter

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

COMMENT = regex(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_CODE_OR_COMMENT = regex(f"{CODE_SPAN.pattern}|{COMMENT.pattern}", re.DOTALL)
_IMPORT = regex(r"(?:^|\s)@((?:[^\s\\]|\\ )+)")


class Passage(NamedTuple):
    """A list item, a paragraph or a table row, as written but on one line and without comments."""

    kind: str  # item, paragraph or row
    text: str
    line: int
    end: int
    headings: tuple[str, ...]  # those above it, outermost first
    lead_in: str  # for an item: the item that it is nested in, or the paragraph that opens its list


class Import(NamedTuple):
    target: str
    line: int
    alone: bool  # nothing else stands on its line


class Heading(NamedTuple):
    level: int
    text: str
    start: int  # lines from 0; `end` is past the last
    end: int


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


@cache
def _parser(inline: bool = False) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Without `text_join`, an escaped `\@` stays a token of its own.
    return MarkdownIt("commonmark").enable("table").disable("text_join" if inline else ["inline", "text_join"])


def block_tokens(text: str) -> "list[Token]":
    """Frontmatter is blanked and not cut, so that lines keep their numbers."""
    length = read_frontmatter(text).length
    return _parser().parse("\n" * text.count("\n", 0, length) + text[length:])


def is_generated(text: str) -> bool:
    """Whether our header is the first thing after the frontmatter."""
    return re.match(rf"(?:---\n(?:.*\n)*?---\n)?\s*<!-- {GENERATED}\b", text) is not None


def locate_block(text: str) -> Block | None:
    return find_block(lines_of(text), MARKDOWN, code_lines(block_tokens(text))) if "scarlog:" in text else None


def code_lines(tokens: "list[Token]") -> set[int]:
    return {n for token in tokens if token.type in ("fence", "code_block") and token.map for n in range(*token.map)}


def unclosed_fence(text: str) -> int | None:
    """The line, from 0, of a code fence that runs to the end of the text and would swallow whatever is added."""
    last = block_tokens(f"{text}\n\nend\n")[-1]
    return last.map[0] if last.type == "fence" and last.map else None


def read_document(text: str) -> Document:
    frontmatter = read_frontmatter(text)
    body = text[frontmatter.length :]
    generated = is_generated(text)
    if generated and "@" not in body and body.count("<!--") == 1:  # most generated files need no parser
        loaded = body.partition("-->\n")[2]
        return Document(frontmatter, *_measure(loaded), True)
    tokens, lines = block_tokens(text), lines_of(text)
    try:
        block = find_block(lines, MARKDOWN, code_lines(tokens))
    except Unreadable:  # stale-output reports it
        block = None
    loaded = _loaded(tokens, lines_of(body), text.count("\n", 0, frontmatter.length))
    passages = () if generated else _passages(tokens)
    hand_written = tuple(p for p in passages if not block or not block.begin < p.line <= block.end)
    imports = tuple(_imports(tokens, lines))
    return Document(frontmatter, *_measure(loaded), generated, block, imports, hand_written)


def _measure(text: str) -> tuple[int, int, int]:
    """A token is taken as four ASCII characters, or one of any other kind."""
    ascii_length = len(text.encode("ascii", "ignore"))
    return len(lines_of(text)), len(text.encode()), -(-ascii_length // 4) + len(text) - ascii_length


def headings(text: str) -> list[Heading]:
    """Those at the top level, outside lists and quotations."""
    return [
        Heading(int(token.tag[1]), _joined([inline]), token.map[0], token.map[1])
        for token, inline in pairwise(block_tokens(text))
        if token.type == "heading_open" and token.level == 0 and token.map
    ]


def _loaded(tokens: "list[Token]", lines: list[str], offset: int) -> str:
    for token in tokens:
        if token.type == "html_block" and token.level == 0 and token.map and token.content.lstrip().startswith("<!--"):
            start, end = token.map[0] - offset, token.map[1] - offset
            rest = COMMENT.sub("", token.content)
            lines[start:end] = [rest if rest.strip() else "", *[""] * (end - start - 1)]
    return "".join(lines)


def _without_comments(text: str) -> str:
    return _CODE_OR_COMMENT.sub(lambda found: found.group() if found.group(1) else "", text) if "<!--" in text else text


def _passages(tokens: "list[Token]") -> Iterator[Passage]:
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
    return one_line(separator.join(_without_comments(token.content) for token in inlines))


def _passage(kind: str, inlines: "list[Token]", headings: tuple[str, ...], lead_in: str) -> Iterator[Passage]:
    text = _joined(inlines, " | " if kind == "row" else " ")
    if text and inlines[0].map and inlines[-1].map:
        yield Passage(kind, text, inlines[0].map[0] + 1, inlines[-1].map[1], headings, lead_in)


def _imports(tokens: "list[Token]", lines: list[str]) -> Iterator[Import]:
    for token in tokens:
        if token.type != "inline" or not token.map or "@" not in token.content:
            continue
        for child in _parser(inline=True).parseInline(token.content.replace("\\ ", "\ue000"))[0].children or ():
            for raw in _IMPORT.findall(child.content.replace("\ue000", "\\ ")) if child.type == "text" else ():
                line = next((n for n in range(*token.map) if f"@{raw}" in lines[n]), token.map[0])
                target = raw.partition("#")[0].rstrip(".,;:!?)").replace("\\ ", " ")
                if target:
                    yield Import(target, line + 1, lines[line].strip("-*+_> \t\n") == f"@{raw}")


def comments(text: str) -> Iterator[Value]:
    """Each HTML comment outside code, with its first line."""
    for token in block_tokens(text):
        if token.type in ("html_block", "inline") and token.map:
            for found in _CODE_OR_COMMENT.finditer(token.content):
                if not found.group(1):
                    yield Value(found.group(), token.map[0] + 1 + token.content.count("\n", 0, found.start()))
