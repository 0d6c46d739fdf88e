"""The paths that a piece of Markdown cites."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.matching.code_spans import CODE_SPAN

FILE_ENDING = re.compile(
    r"[^/.]\.(?:py|pyi|[cm]?[jt]sx?|vue|svelte|rs|go|java|kt|scala|cs|csproj|rb|php|swift|c|cc|cpp|h|hpp|sh|ps1|sql|"
    r"proto|graphql|prisma|tf|css|scss|html|md|mdc|mdx|rst|txt|jsonc?|ya?ml|toml|ini|cfg|xml|gradle)$"
)
_LINK = re.compile(r"\]\(<?(?:mdc:)?([^)\s>]+)>?(?:\s+\"[^\"]*\")?\)")
_LINK_WITH_TEXT = re.compile(rf"\[[^\]]*{_LINK.pattern}")
_SEPARATORS = re.compile(r"[\s,;\"'=|（），。：、]+")


class Citation(NamedTuple):
    path: str  # without a line number, an anchor or a test's name
    style: str  # link, code (a whole code span), command (one word of a code span) or prose


def citations(text: str) -> Iterator[Citation]:
    """Every word that could be a path. Whether it is one is for the caller to judge."""
    for link in _LINK.findall(
        CODE_SPAN.sub(lambda span: "code" if "](" in span[0] else span[0], text)
    ):
        if not re.match(r"[a-z][\w+.-]*:|#|//", link):
            yield Citation(_trimmed(link.partition("?")[0].replace("%20", " ")), "link")
    text = _LINK_WITH_TEXT.sub(" ", text)
    for span in CODE_SPAN.finditer(text):
        words = _SEPARATORS.split(span[2].strip())
        yield from (
            Citation(_trimmed(word), "code" if len(words) == 1 else "command")
            for word in words
            if word
        )
    for word in _SEPARATORS.split(CODE_SPAN.sub(" ", text)):
        if "/" in word or "." in word[:-1]:
            yield Citation(_trimmed(word.strip("*()[]").rstrip(".:!?*)")), "prose")


def _trimmed(word: str) -> str:
    return (
        re.split(r"::|:\d|:[A-Za-z_]+(?:\(\))?$|#", word, maxsplit=1)[0]
        .removeprefix("./")
        .rstrip(":")
    )
