"""Recognising a hand-written rule.

That is a list item that gives an order with never, always, must, do not or don't.
"""

import re
from functools import cache

from scarlog.base.lazy_regex import LazyRegex
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.matching.words import normalise
from scarlog.model.rules import CLAUSES
from scarlog.store.instructions.passages import Passage

# "The API always returns JSON" only describes. In an order, the keyword starts a clause, follows
# a word of address, or is in capitals.
_CLAUSE_START = (
    r"(?:^\W*(?:x\]\W*)?"  # the start of the item, or of its text after a ticked box
    r"|[.:;!?(,—–→]\W*|\s-+\s\W*"
    r"|\b(?:and|but|then|so|or|(?<!if )(?<!when )(?:you|we)|should|shall|please)\s+)"
)
_KEYWORD = r"(?:never|always|do\s+not|don'?t)(?![\w'-])"
_NO_DESCRIPTION_FOLLOWS = (
    r"(?!\s+(?:\w*[^\Wsuai]s"  # "always returns"
    r"|\w{3,}[^\Web]ed"  # "never cached"
    r"|\w{2}[^\Wsn][ai]ble"  # "always usable"
    r"|has|is|are|was|used|been|true|false|null)(?![\w-]))"
)
_TEXT_FOLLOWS = r"(?=\W+\w|\s+\W)"
_MUST = r"(?<![\w-])must(?:n't)?(?![\w-])"
_IN_CAPITALS = r"(?-i:\b(?:NEVER|ALWAYS|DO NOT|DON'T)(?![\w-]))"
_ORDER = LazyRegex(
    f"{_CLAUSE_START}{_KEYWORD}{_NO_DESCRIPTION_FOLLOWS}{_TEXT_FOLLOWS}|{_MUST}|{_IN_CAPITALS}",
    re.IGNORECASE,
)
_QUOTED = r'"[^"]*"|“[^”]*”|\]\([^)\]]*\)'
# `_ORDER` takes quadratic time on a long run of punctuation, so only its two ends are kept.
_LONG_PUNCTUATION = r"(\W{10})\W+(\W{10})"

# "Never do these" makes a ban of each bare item below it. "Never use sleep" is a rule, and its
# items explain it.
_TITLE_OF_BANS = (
    r"(?:(?:\w+ ){0,3}(?:never|do not|dont|must not|not to|avoid)(?: ever)?(?: do| use)?"
    r"(?: any of| list)?(?: these| this| the following)?(?: things)?"
    r"|donts"
    r"|(?:\w+ ){0,2}anti ?patterns?(?: to avoid)?"
    r"|(?:forbidden|prohibited|banned|not allowed)(?: \w+)?"
    r"|\w{0,4}(?:禁止|严禁|不要|切勿|避免|(?:やら|し)ないこと|てはいけないこと)"
    r"(?:事项|事項|做|行为|的做法)?)"
)
_TITLE_OF_DOS_AND_DONTS = r"\b(?:dos|do and|always|and|or|vs)\b|^do dont"
_TITLE_LIMIT = 100  # characters
# An item with one of these says for itself what to do or not to do.
_OWN_STANCE = (
    r"(?i)^\W*(?:do not|don'?t|no|not|avoid|prefer|instead)\b"
    r"|\b(?:never|always|must|should|instead)\b"
    "|✅|禁止|不要|不得|必须|必ず|ない"
)


def plain_words(text: str) -> str:
    """The text without code, quotations, link targets and emphasis.

    The words of an order do not count inside code, quotations and link targets.
    """
    text = CODE_SPAN.sub("code", text)
    text = re.sub(_QUOTED, " text ", text)
    text = re.sub(r"[*_]+", "", text).replace("’", "'")
    return re.sub(_LONG_PUNCTUATION, r"\1\2", text)


def is_order(text: str) -> bool:
    return _ORDER.search(plain_words(text)) is not None


def ends_in_colon(text: str) -> bool:
    return text.rstrip("* ").endswith((":", "："))


def is_banned(passage: Passage) -> bool:
    """Whether it is a bare item under a lead-in or heading such as "Never do these"."""
    if passage.kind != "item":
        return False
    # A lead-in overrides the heading: "Instead:" may follow "Never do these".
    if ends_in_colon(passage.lead_in):
        title = passage.lead_in
    elif passage.headings:
        title = passage.headings[-1]
    else:
        return False
    if len(title) >= _TITLE_LIMIT or not _announces_bans(title):
        return False
    return not re.search(_OWN_STANCE, plain_words(passage.text))


@cache
def _announces_bans(title: str) -> bool:
    text = normalise(title)
    return re.fullmatch(_TITLE_OF_BANS, text) is not None and not re.search(
        _TITLE_OF_DOS_AND_DONTS, text
    )


def missing_clauses(text: str) -> list[str]:
    plain = plain_words(text).lower()
    return [name for name in CLAUSES if not re.search(rf"\b{name}\b\W*\w", plain)]
