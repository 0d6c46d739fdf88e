"""Recognising a hand-written rule: a list item that gives an order with never, always, must, do not or don't."""

import re
from functools import cache
from typing import NamedTuple

from scarlog.matching.code_spans import CODE_SPAN
from scarlog.matching.words import normalise
from scarlog.model.findings import Span
from scarlog.model.rules import CLAUSES
from scarlog.store.instructions.passages import Passage
from scarlog.store.project import Project

_WORD = r"(?:never|always|do\s+not|don'?t)(?![\w'-])"
# "The API always returns JSON" describes. An order starts a clause, follows a word of address, or shouts.
_ORDER = re.compile(
    r"(?:^\W*(?:x\]\W*)?|[.:;!?(,—–→]\W*|\s-+\s\W*|"
    rf"\b(?:and|but|then|so|or|(?<!if )(?<!when )(?:you|we)|should|shall|please)\s+){_WORD}"
    r"(?!\s+(?:\w*[^\Wsuai]s|\w{3,}[^\Web]ed|\w{2}[^\Wsn][ai]ble|has|is|are|was|used|been|true|false|null)(?![\w-]))"
    r"(?=\W+\w|\s+\W)|(?<![\w-])must(?:n't)?(?![\w-])|(?-i:\b(?:NEVER|ALWAYS|DO NOT|DON'T)(?![\w-]))",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|\]\([^)\]]*\)')
_LONG_GAP = re.compile(
    r"(\W{10})\W+(\W{10})"
)  # `_ORDER` would scan it again from each of its marks
# "Never do these" makes a ban of each bare item below it. "Never use sleep" is a rule, and its items explain it.
_BANS = re.compile(
    r"(?:(?:\w+ ){0,3}(?:never|do not|dont|must not|not to|avoid)(?: ever)?(?: do| use)?"
    r"(?: any of| list)?(?: these| this| the following)?(?: things)?"
    r"|donts|(?:\w+ ){0,2}anti ?patterns?(?: to avoid)?|(?:forbidden|prohibited|banned|not allowed)(?: \w+)?"
    r"|\w{0,4}(?:禁止|严禁|不要|切勿|避免|(?:やら|し)ないこと|てはいけないこと)(?:事项|事項|做|行为|的做法)?)"
)
_BOTH_KINDS = re.compile(r"\b(?:dos|do and|always|and|or|vs)\b|^do dont")
_OWN_STANCE = re.compile(
    r"(?i)^\W*(?:do not|don'?t|no|not|avoid|prefer|instead)\b|\b(?:never|always|must|should|instead)\b"
    "|✅|禁止|不要|不得|必须|必ず|ない"
)


class Order(NamedTuple):
    path: str
    span: Span
    text: str
    heading: str


def plain_words(text: str) -> str:
    """The text without code, quotations, link targets and emphasis, in which the words of an order do not count."""
    plain = re.sub(r"[*_]+", "", _QUOTED.sub(" text ", CODE_SPAN.sub("code", text))).replace(
        "’", "'"
    )
    return _LONG_GAP.sub(r"\1\2", plain)


def is_order(text: str) -> bool:
    return _ORDER.search(plain_words(text)) is not None


def is_banned(passage: Passage) -> bool:
    """Whether it is a bare item that its lead-in or heading, such as "Never do these", turns into a prohibition."""
    if passage.kind != "item":
        return False
    # A lead-in that ends in a colon has the last word: "Instead:" may follow "Never do these".
    opens_list = passage.lead_in.rstrip("* ").endswith((":", "："))
    title = passage.lead_in if opens_list else "".join(passage.headings[-1:])
    return (
        len(title) < 100
        and _announces_bans(title)
        and not _OWN_STANCE.search(plain_words(passage.text))
    )


@cache
def _announces_bans(title: str) -> bool:
    text = normalise(title)
    return _BANS.fullmatch(text) is not None and not _BOTH_KINDS.search(text)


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
