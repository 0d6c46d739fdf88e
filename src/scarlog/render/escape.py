"""Escaping what users wrote, so that it stays text in generated Markdown."""

import json
import re
from collections.abc import Iterable, Iterator

from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.text import one_line
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.store.instructions.imports import raw_import_paths

# An `@` that follows no letter or digit, and the name or path after it.
_IMPORT = r"(?<![^\W_])@(?=\S)(?:[\w./~@-]*[\w/@])?"
_TAG_START = r"<(?=[A-Za-z/!?])"  # of an HTML tag or comment
_TO_ESCAPE = LazyRegex(rf"(?P<backslashes>\\*)(?:(?P<import>{_IMPORT})|(?P<sign>{_TAG_START}|`))")


def inline(text: str) -> str:
    """One line that imports nothing and hides nothing."""
    text = one_line(text)
    if "@" not in text and "<" not in text:
        return text
    pieces: list[str] = []
    position = 0
    for span in CODE_SPAN.finditer(text):
        pieces += _escape(text[position : span.start()])
        pieces.append(code(span[2].strip()) if raw_import_paths(span[0]) else span[0])
        position = span.end()
    pieces += _escape(text[position:])
    return _joined(pieces)


def _escape(text: str) -> Iterator[str]:
    """An import becomes a code span, since mdformat would take a backslash off it again.

    Backslashes before a sign are doubled, or they would cancel what is added.
    """
    position = 0
    for found in _TO_ESCAPE.finditer(text):
        yield text[position : found.start()] + found["backslashes"] * 2
        yield code(found["import"]) if found["import"] else f"\\{found['sign']}"
        position = found.end()
    yield text[position:]


def _joined(pieces: list[str]) -> str:
    """Two code spans that touch would be read as one that never ends."""
    text = ""
    for piece in pieces:
        if text.endswith("`") and piece.startswith("`"):
            text += " "
        text += piece
    return text


def code(text: str) -> str:
    """The text as a code span, or as several where one would import a file.

    In a list item Claude Code imports from code too, unless a backtick touches the path.
    """
    text = one_line(text)
    if not raw_import_paths(_span(text)):
        return _span(text)
    pieces = re.split(r"(?:^| )(@[^\s`]*)", text)
    return " ".join(_span(piece.strip()) for piece in pieces if piece.strip())


def _span(text: str) -> str:
    if "`" not in text:
        return f"`{text}`"
    longest_run = max(re.findall("`+", text), key=len)
    return f"`{longest_run} {text} {longest_run}`"


def frontmatter_list(key: str, values: Iterable[str]) -> str:
    return f"{key}:\n" + "".join(f"  - {frontmatter_text(value)}\n" for value in values)


def frontmatter_text(text: str) -> str:
    """A quoted YAML value. Claude Code ends the frontmatter at any `---`, even in quotes."""
    return json.dumps(text, ensure_ascii=False).replace("---", "-\\u002d-")
