"""Keeping what users wrote as text in generated Markdown."""

import json
import re

from scarlog.base.text import one_line
from scarlog.matching.code_spans import CODE_SPAN

# An `@` that could start an import, and a `<` that could start a tag or a comment, with any backslashes before it.
_ACTIVE = re.compile(r"(\\*)((?<![^\W_])@(?=\S)|<(?=[A-Za-z/!?]))")


def inline(text: str) -> str:
    """One line that imports nothing and hides nothing. Code spans are safe as they are."""
    text = one_line(text)
    if "@" not in text and "<" not in text:
        return text
    pieces, position = [], 0
    for span in CODE_SPAN.finditer(text):
        pieces += [_escape(text[position : span.start()]), span.group()]
        position = span.end()
    return "".join([*pieces, _escape(text[position:])])


def _escape(text: str) -> str:
    return _ACTIVE.sub(lambda found: found[1] * 2 + "\\" + found[2], text)


def code(text: str) -> str:
    """The text as a code span."""
    text = one_line(text)
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def frontmatter_text(text: str) -> str:
    """A quoted YAML value. Claude Code ends the frontmatter at any `---`, even in quotes."""
    return json.dumps(text, ensure_ascii=False).replace("---", "-\\u002d-")
