"""Escaping what users wrote, so that it stays text in generated Markdown."""

import json
import re

from scarlog.base.text import one_line
from scarlog.matching.code_spans import CODE_SPAN

_IMPORT_START = r"(?<![^\W_])@(?=\S)"  # an `@` that follows no letter or digit
_TAG_START = r"<(?=[A-Za-z/!?])"  # of an HTML tag or comment
_TO_ESCAPE = re.compile(rf"(?P<backslashes>\\*)(?P<sign>{_IMPORT_START}|{_TAG_START})")


def inline(text: str) -> str:
    """One line that imports nothing and hides nothing. Code spans are safe as they are."""
    text = one_line(text)
    if "@" not in text and "<" not in text:
        return text
    pieces = []
    position = 0
    for span in CODE_SPAN.finditer(text):
        pieces.append(_escape(text[position : span.start()]))
        pieces.append(span.group())
        position = span.end()
    pieces.append(_escape(text[position:]))
    return "".join(pieces)


def _escape(text: str) -> str:
    """Backslashes before a sign are doubled, or they would cancel the one that is added."""
    return _TO_ESCAPE.sub(lambda found: found["backslashes"] * 2 + "\\" + found["sign"], text)


def code(text: str) -> str:
    """The text as a code span."""
    text = one_line(text)
    if "`" not in text:
        return f"`{text}`"
    longest_run = max(re.findall("`+", text), key=len)
    return f"`{longest_run} {text} {longest_run}`"


def frontmatter_text(text: str) -> str:
    """A quoted YAML value. Claude Code ends the frontmatter at any `---`, even in quotes."""
    return json.dumps(text, ensure_ascii=False).replace("---", "-\\u002d-")
