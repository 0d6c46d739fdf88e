"""Cutting a statement into sentences, and a sentence into what it asks for, what it forbids and what it only adds."""

import re
from collections.abc import Iterator

from scarlog.lint.compare.vocabulary import VERBS

ASKS, FORBIDS, NEUTRAL = "asks", "forbids", "neutral"
REASON, REMARK = "reason", "remark"  # a reason or an example; what stands in brackets

_SENTENCE_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?]+(?:\s+|$)|[。;]|\s*[—–]\s*|\s-{1,2}\s|\s\|\s"
)
_BRACKETS = re.compile(r"(?<![a-z_])\(([^()]*)\)")
_ASIDE = re.compile(
    r"\b(?:because|since|so that|otherwise|e\.g|i\.e|such as|for example|for instance|to (?:avoid|prevent|ensure))\b"
    r"|, (?:so|as|which)\b|因为|否则|以免|例如|比如|详见|なぜなら|例えば"
)
_NOT = r"never|not|no(?! (?:more|longer|less|fewer|later) than)|dont|doesnt|cannot|cant|mustnt|shouldnt|avoid"
_NOT_CJK = (
    "禁止|不要|不得|不能|不可|不准|不允许|不应|不使用|不用|严禁|切勿|请勿|避免|绝不|永不|而不是|而非"
    "|ない|ません|べからず|禁じ|避け|ではなく"
)
_NEGATION = re.compile(
    rf"(?<![\w-])(?:{_NOT}|instead of|rather than|forbidden|prohibited|banned|disallowed)(?![\w-])|{_NOT_CJK}|[❌🚫⛔]"
)
_TURN = re.compile(
    r"(?:[,:→]|\band\b|\bbut\b)\s*(?=(?:never|not|no|do not|dont|avoid|always|use|prefer|only|instead)\s)"
    r"|\s(?=instead of|rather than|with no\s)|(?<!\bdo)(?<!ust|uld|are|can|oes|ill|may)(?<!\bis)\s(?=not\s)"
    r"|(?<=ではなく)"
    rf"|(?<=[\u3040-\u9fff\ue000-\uf8ff]),|、(?=必ず|常に)|(?<=ず|で)、|,\s*(?={_NOT_CJK}|必须|始终)"
)
_PREFERENCE = re.compile(
    r"(\b(?:prefer|favou?r|choose|prioriti[sz]e)\b.*?\s)(?:over\s|to\s(?=\w+ing\s))"
)
_PROVISO = re.compile(
    r"(\b(?:without|unless|until|except|before|outside|other than)\b|除非|なしで|ずに|以外)"
)
_CONDITION = re.compile(r"\b(?:if|when|that|which|where)\b[^,]*")
# "Hooks do not run in CI" describes.
_DENIAL = re.compile(
    r"(?:\w(?<!\byou)(?<!\bwe)(?<!please)(?<!\band)(?<!\bbut)|\b(?:is|are) [^,]{1,60} and)"
    r" (?:do not|dont|does not|doesnt)\b"
)
_DOUBLE_NEGATION = re.compile(
    r"^\s*(?:never|avoid|[❌🚫⛔])\s*(?:not|forget(?:ting)? to|fail(?:ing)? to)\s|(?:do not|dont) forget\b"
)
_MODAL = re.compile(
    r"(?<![\w-])(?:never|always|must|should|shall|do not|dont|avoid|prefer|required?|mandatory|forbidden|only"
    rf"|use|follow)(?![\w-])|^\W*no\s|[❌🚫⛔]|{_NOT_CJK}"
    r"|必须|务必|始终|总是|应该|应当|需要|优先|使用|确保|保持"
    r"|必ず|常に|こと|ください|する$|使う"
)
_OPENING = re.compile(r"(?:^|[:,]\s)[^\w\ue000-\uf8ff]*(?:x\]\s*)?(?:\w+ly\s+)?([a-z]+)\s")


def sentences(text: str) -> list[str]:
    # A full stop inside brackets ends nothing.
    guarded = _BRACKETS.sub(lambda found: _SENTENCE_END.sub(", ", found[0]), text)
    return [sentence for sentence in _SENTENCE_END.split(guarded) if sentence.strip()]


def is_directive(sentence: str, is_gloss: bool = False) -> bool:
    """Whether it tells the reader to do something: by a modal word, or by opening with a verb.

    A gloss, as in the table row "`make docs` | build the manual", opens with a verb and only describes.
    """
    main = _BRACKETS.sub(lambda found: found[0] * found[1].startswith("never "), sentence)
    return _MODAL.search(_DENIAL.sub("", main)) is not None or not (
        is_gloss or VERBS.isdisjoint(_OPENING.findall(main))
    )


def clauses(sentence: str) -> Iterator[tuple[str, str]]:
    """Each clause with its stance."""
    for inside in _BRACKETS.findall(sentence):
        yield (
            FORBIDS
            if re.match(r"(?:never|not|no)\s", inside)
            else REASON
            if _ASIDE.match(inside)
            else REMARK,
            inside,
        )
    main, *asides = _ASIDE.split(_DOUBLE_NEGATION.sub("", _BRACKETS.sub(" ", sentence)))
    for part in _TURN.split(_PREFERENCE.sub(r"\1, not ", main)):
        yield from _stances(part)
    yield from ((REASON, aside) for aside in asides)


def _stances(part: str) -> Iterator[tuple[str, str]]:
    head, *proviso = _PROVISO.split(part, maxsplit=1)
    if not _NEGATION.search(_CONDITION.sub("", part)):
        yield ASKS, head
        yield FORBIDS if proviso[:1] == ["without"] else NEUTRAL, " ".join(proviso)
    elif _DENIAL.search(part):
        yield NEUTRAL, part
    else:  # "Never commit without a test" does not ban commits: it asks for tests
        yield FORBIDS if proviso[:1] in ([], ["before"]) else NEUTRAL, head
        yield ASKS if proviso[:1] == ["without"] else NEUTRAL, " ".join(proviso)
