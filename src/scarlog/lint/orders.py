"""Recognising a hand-written rule: a list item that gives an order with never, always, must, do not or don't."""

import re
from typing import NamedTuple

from scarlog.core.findings import Span
from scarlog.core.records import CLAUSES
from scarlog.core.text import CODE_SPAN
from scarlog.store.project import Project

_WORD = r"(?:never|always|do\s+not|don'?t)(?![\w'-])"
# "The API always returns JSON" describes. An order starts a clause, follows a word of address, or shouts.
_ORDER = re.compile(
    rf"(?:^\W*(?:x\]\W*)?|[.:;!?(,—–→]\W*|\s-+\s\W*|\b(?:and|but|then|so|or|you|we|should|shall|please)\s+){_WORD}"
    r"(?!\s+(?:\w*[^\Wsuai]s|\w{3,}[^\Web]ed|\w{2}[^\Wsn][ai]ble|has|is|are|was|used|been|true|false|null)(?![\w-]))"
    r"(?=\W+\w|\s+\W)|(?<![\w-])must(?:n't)?(?![\w-])|(?-i:\b(?:NEVER|ALWAYS|DO NOT|DON'T)(?![\w-]))",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|\]\([^)]*\)')


class Order(NamedTuple):
    path: str
    span: Span
    text: str
    heading: str


def plain_words(text: str) -> str:
    """The text without code, quotations, link targets and emphasis, in which the words of an order do not count."""
    return re.sub(r"[*_]+", "", _QUOTED.sub(" text ", CODE_SPAN.sub("code", text))).replace("’", "'")


def is_order(text: str) -> bool:
    return _ORDER.search(plain_words(text)) is not None


def missing_clauses(text: str) -> list[str]:
    plain = plain_words(text).lower()
    return [name for name in CLAUSES if not re.search(rf"\b{name}\b\W*\w", plain)]


def hand_written_rules(project: Project) -> list[Order]:
    return [
        Order(file.path, (passage.line, passage.end), passage.text, "".join(passage.headings[-1:]))
        for file in project.instructions.files
        if file.is_prose
        for passage in file.document.passages
        if passage.kind == "item" and is_order(passage.text)
    ]
