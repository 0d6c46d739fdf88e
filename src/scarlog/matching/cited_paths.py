"""The paths that a piece of Markdown cites."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.lazy_regex import LazyRegex
from scarlog.matching.code_spans import CODE_SPAN

FILE_ENDING = LazyRegex(
    r"[^/.]\.(?:"
    r"py|pyi|[cm]?[jt]sx?|vue|svelte|rs|go|java|kt|scala|cs|csproj|rb|php|swift|"
    r"c|cc|cpp|h|hpp|sh|ps1|sql|proto|graphql|prisma|tf|css|scss|html|"
    r"md|mdc|mdx|rst|txt|jsonc?|ya?ml|toml|ini|cfg|xml|gradle"
    r")$"
)
_LINK = LazyRegex(
    r"\]\(<?(?:mdc:)?"  # Cursor puts `mdc:` before a path
    r"([^)\s>]+)>?"  # the target
    r"(?:\s+\"[^\"]*\")?\)"  # an optional title
)
_LINK_WITH_TEXT = LazyRegex(rf"\[[^\]]*{_LINK.pattern}")
_URL_OR_ANCHOR = r"[a-z][\w+.-]*:|#|//"
_SEPARATORS = LazyRegex(r"[\s,;\"'=|（），。：、]+")
# What may follow a path: `::test_name`, `:12`, `:function()` or `#anchor`.
_AFTER_PATH = r"::|:\d|:[A-Za-z_]+(?:\(\))?$|#"


class Citation(NamedTuple):
    path: str  # without a line number, an anchor or a test's name
    style: str  # link, code (a whole code span), command (one word of a code span) or prose


def citations(text: str) -> Iterator[Citation]:
    """Every word that could be a path. Whether it is one is for the caller to judge."""
    yield from _in_links(text)
    without_links = _LINK_WITH_TEXT.sub(" ", text)
    yield from _in_code_spans(without_links)
    yield from _in_prose(without_links)


def _in_links(text: str) -> Iterator[Citation]:
    # Link syntax inside a code span is code, as in `handlers[name](event)`.
    text = CODE_SPAN.sub(lambda span: "code" if "](" in span[0] else span[0], text)
    for target in _LINK.findall(text):
        if not re.match(_URL_OR_ANCHOR, target):
            path = target.partition("?")[0].replace("%20", " ")
            yield Citation(_bare_path(path), "link")


def _in_code_spans(text: str) -> Iterator[Citation]:
    for _backticks, code in CODE_SPAN.findall(text):
        words = _SEPARATORS.split(code.strip())
        style = "code" if len(words) == 1 else "command"
        for word in words:
            if word:
                yield Citation(_bare_path(word), style)


def _in_prose(text: str) -> Iterator[Citation]:
    for word in _SEPARATORS.split(CODE_SPAN.sub(" ", text)):
        if "/" in word or "." in word[:-1]:
            without_punctuation = word.strip("*()[]").rstrip(".:!?*)")
            yield Citation(_bare_path(without_punctuation), "prose")


def _bare_path(word: str) -> str:
    path = re.split(_AFTER_PATH, word, maxsplit=1)[0]
    return path.removeprefix("./").rstrip(":")
