"""Cutting a statement into sentences, and a sentence into clauses that ask, forbid or only add.

The text is in lower case and has no apostrophes. `reading` has masked each piece of code in it as
one character of the private use area, U+E000 to U+F8FF.
"""

import re
from collections.abc import Iterator

from scarlog.lint.compare.vocabulary import VERBS

# The stances of a clause.
ASKS = "asks"
FORBIDS = "forbids"
NEUTRAL = "neutral"
REASON = "reason"  # or an example
REMARK = "remark"  # what stands in brackets

_SENTENCE_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?]+(?:\s+|$)|[。;]"
    r"|\s*[—–]\s*|\s-{1,2}\s"  # a dash
    r"|\s\|\s"  # the end of a table's cell
)
_BRACKETS = re.compile(r"(?<![a-z_])\(([^()]*)\)")
# What opens a reason or an example.
_ASIDE = re.compile(
    r"\b(?:because|since|so that|otherwise|e\.g|i\.e|such as|for example|for instance"
    r"|to (?:avoid|prevent|ensure))\b"
    r"|, (?:so|as|which)\b"
    r"|因为|否则|以免|例如|比如|详见|なぜなら|例えば"
)
_NOT = (
    r"never|not|no(?! (?:more|longer|less|fewer|later) than)"
    r"|dont|doesnt|cannot|cant|mustnt|shouldnt|avoid"
)
_NOT_CJK = (
    "禁止|不要|不得|不能|不可|不准|不允许|不应|不使用|不用"
    "|严禁|切勿|请勿|避免|绝不|永不|而不是|而非"
    "|ない|ません|べからず|禁じ|避け|ではなく"
)
_NEGATION = re.compile(
    rf"(?<![\w-])(?:{_NOT}|instead of|rather than|forbidden|prohibited|banned|disallowed)(?![\w-])"
    rf"|{_NOT_CJK}|[❌🚫⛔]"
)
# The places inside a sentence at which the stance may change.
_CLAUSE_BOUNDARY = re.compile(
    r"(?:[,:→]|\band\b|\bbut\b)\s*"
    r"(?=(?:never|not|no|do not|dont|avoid|always|use|prefer|only|instead)\s)"
    r"|\s(?=instead of|rather than|with no\s)"
    # Before "not", unless it follows do, must, should, are, can, does, will, may or is.
    r"|(?<!\bdo)(?<!ust|uld|are|can|oes|ill|may)(?<!\bis)\s(?=not\s)"
    # Japanese and Chinese, and a comma after code.
    r"|(?<=ではなく)"
    r"|(?<=[\u3040-\u9fff\ue000-\uf8ff]),"
    r"|、(?=必ず|常に)|(?<=ず|で)、"
    rf"|,\s*(?={_NOT_CJK}|必须|始终)"
)
# "Prefer A over B" is read as "prefer A, not B".
_PREFERENCE = re.compile(
    r"(\b(?:prefer|favou?r|choose|prioriti[sz]e)\b.*?\s)(?:over\s|to\s(?=\w+ing\s))"
)
_PROVISO = re.compile(
    r"(\b(?:without|unless|until|except|before|outside|other than)\b|除非|なしで|ずに|以外)"
)
_CONDITION = re.compile(r"\b(?:if|when|that|which|where)\b[^,]*")
# A "do not" that has a subject, as in "hooks do not run in CI", forbids nothing.
_DESCRIPTIVE_NEGATION = re.compile(
    r"(?:\w(?<!\byou)(?<!\bwe)(?<!please)(?<!\band)(?<!\bbut)|\b(?:is|are) [^,]{1,60} and)"
    r" (?:do not|dont|does not|doesnt)\b"
)
_DOUBLE_NEGATION = re.compile(
    r"^\s*(?:never|avoid|[❌🚫⛔])\s*(?:not|forget(?:ting)? to|fail(?:ing)? to)\s"
    r"|(?:do not|dont) forget\b"
)
_MODAL = re.compile(
    r"(?<![\w-])(?:never|always|must|should|shall|do not|dont|avoid|prefer|required?|mandatory"
    r"|forbidden|only|use|follow)(?![\w-])"
    rf"|^\W*no\s|[❌🚫⛔]|{_NOT_CJK}"
    r"|必须|务必|始终|总是|应该|应当|需要|优先|使用|确保|保持"
    r"|必ず|常に|こと|ください|する$|使う"
)
_OPENING_WORD = re.compile(
    r"(?:^|[:,]\s)[^\w\ue000-\uf8ff]*"  # the start of a clause
    r"(?:x\]\s*)?(?:\w+ly\s+)?"  # a ticked box and an adverb are skipped
    r"([a-z]+)\s"
)


def sentences(text: str) -> list[str]:
    # A full stop inside brackets ends nothing.
    guarded = _BRACKETS.sub(lambda found: _SENTENCE_END.sub(", ", found[0]), text)
    return [sentence for sentence in _SENTENCE_END.split(guarded) if sentence.strip()]


def is_directive(sentence: str, is_caption: bool) -> bool:
    """Whether it tells the reader to do something: by a modal word, or by opening with a verb.

    A caption, as in the table row "`make docs` | build the manual", opens with a verb and only
    describes.
    """
    main = _BRACKETS.sub(_keep_only_ban, sentence)
    if _MODAL.search(_DESCRIPTIVE_NEGATION.sub("", main)):
        return True
    return not is_caption and not VERBS.isdisjoint(_OPENING_WORD.findall(main))


def _keep_only_ban(brackets: re.Match[str]) -> str:
    return brackets[0] if brackets[1].startswith("never ") else ""


def clauses(sentence: str) -> Iterator[tuple[str, str]]:
    """The stance and the text of each clause."""
    for inside in _BRACKETS.findall(sentence):
        yield _stance_in_brackets(inside), inside
    outside = _DOUBLE_NEGATION.sub("", _BRACKETS.sub(" ", sentence))
    main, *asides = _ASIDE.split(outside)
    for part in _CLAUSE_BOUNDARY.split(_PREFERENCE.sub(r"\1, not ", main)):
        yield from _split_at_proviso(part)
    for aside in asides:
        yield REASON, aside


def _stance_in_brackets(text: str) -> str:
    if re.match(r"(?:never|not|no)\s", text):
        return FORBIDS
    if _ASIDE.match(text):
        return REASON
    return REMARK


def _split_at_proviso(part: str) -> list[tuple[str, str]]:
    """What comes before a word such as "unless", and the rest, each with its stance."""
    head, *rest = _PROVISO.split(part, maxsplit=1)
    keyword = rest[0] if rest else ""
    proviso = " ".join(rest)
    if not _NEGATION.search(_CONDITION.sub("", part)):
        if keyword == "without":
            return [(ASKS, head), (FORBIDS, proviso)]
        return [(ASKS, head), (NEUTRAL, proviso)]
    if _DESCRIPTIVE_NEGATION.search(part):
        return [(NEUTRAL, part)]
    if keyword == "without":  # "never commit without a test" asks for tests, and bans no commits
        return [(NEUTRAL, head), (ASKS, proviso)]
    if keyword in ("", "before"):
        return [(FORBIDS, head), (NEUTRAL, proviso)]
    return [(NEUTRAL, head), (NEUTRAL, proviso)]
