"""The `@path` mentions of an instruction file, as Claude Code finds them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from scarlog.base.lazy_regex import LazyRegex
from scarlog.store.instructions.markdown import COMMENT, inline_tokens

if TYPE_CHECKING:
    from markdown_it.token import Token

# Where a mention stands.
IN_TEXT = "text"
IN_ITEM_CODE = "item code"  # a list item's code span or comment, which the client searches too
AFTER_TAG = "after tag"  # in a block of HTML, which the client does not search

_IMPORT = LazyRegex(r"(?:^|\s)@((?:[^\s\\]|\\ )+)")
_ALONE_ON_LINE = LazyRegex(r"(?m)^[-*+\s]*@(\S+)[ \t]*$")
_ESCAPED_SPACE = "\\ "
_SPACE_PLACEHOLDER = "\ue000"  # a private-use character
_CONTAINERS = ("list_item", "blockquote", "heading")
_MAX_REST = 200  # characters


class Import(NamedTuple):
    target: str
    line: int
    alone: bool  # nothing else stands on its line
    place: str = IN_TEXT
    rest: str = ""  # the line from the path on, which may hold a name with a space


def imports_in(tokens: "list[Token]", lines: list[str]) -> Iterator[Import]:
    containers = [""]
    for token in tokens:
        kind = token.type.rpartition("_")[0]
        if kind in _CONTAINERS and token.nesting > 0:
            containers.append(kind)
        elif kind in _CONTAINERS:
            containers.pop()
        elif "@" in token.content and token.map:
            for written, place in _mentions(token, in_item=containers[-1] == "list_item"):
                yield from _import(written, place, lines, token.map)


def _mentions(token: "Token", in_item: bool) -> Iterator[tuple[str, str]]:
    if token.type == "inline":
        in_text = list(import_paths(token.content))
        yield from ((written, IN_TEXT) for written in in_text)
        if in_item:
            for written in raw_import_paths(token.content):
                if not any(written.startswith(known) for known in in_text):
                    yield written, IN_ITEM_CODE
    elif token.type == "html_block":
        text = COMMENT.sub("", token.content)
        if token.content.lstrip().startswith("<!--"):
            yield from ((written, IN_TEXT) for written in _IMPORT.findall(text))
        else:
            yield from ((written, AFTER_TAG) for written in _ALONE_ON_LINE.findall(text))


def _import(written: str, place: str, lines: list[str], span: list[int]) -> Iterator[Import]:
    without_anchor = written.partition("#")[0]
    target = without_anchor.rstrip(".,;:!?)").replace(_ESCAPED_SPACE, " ")
    if target:
        index = _line_holding(f"@{written}", lines, span)
        alone = lines[index].strip("-*+_> \t\n") == f"@{written}"
        rest = written + lines[index].partition(f"@{written}")[2][:_MAX_REST]
        yield Import(target, index + 1, alone, place, rest.rstrip())


def import_paths(markdown: str) -> Iterator[str]:
    """What follows each `@` outside code, as it is written."""
    # The parser would start a new token at a backslash, and so cut `@my\ notes.md` in two.
    for token in inline_tokens(markdown.replace(_ESCAPED_SPACE, _SPACE_PLACEHOLDER)):
        if token.type == "text":
            yield from _IMPORT.findall(token.content.replace(_SPACE_PLACEHOLDER, _ESCAPED_SPACE))


def raw_import_paths(item: str) -> list[str]:
    """The same, in code too. A backtick that touches a path becomes part of its name."""
    return [path for path in _IMPORT.findall(item) if "`" not in path.partition("#")[0]]


def _line_holding(text: str, lines: list[str], span: list[int]) -> int:
    """The index of the span's first line with this text, or else of its first line."""
    start, end = span
    for index in range(start, end):
        if text in lines[index]:
            return index
    return start
