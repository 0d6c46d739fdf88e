"""What a statement says, in a form that can be compared."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, product
from typing import NamedTuple

from scarlog.lint.compare.clauses import (
    ASKS,
    FORBIDS,
    REASON,
    REMARK,
    clauses,
    is_directive,
    sentences,
)
from scarlog.lint.compare.quantities import Quantity, read_numbers
from scarlog.lint.compare.vocabulary import LIGHT_TERMS, Terms, strong, terms
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.matching.words import in_one_form

Relation = tuple[str, str, str]  # a term, a word such as "from", and a term that follows it

MAX_LENGTH = 1500  # of a statement; what follows is not read
_MAX_SENTENCES = 8

# While a text is cut into clauses, each piece of code is one character of the private use area.
_FIRST_MASK = 0xE000
_MASK = re.compile("[\ue000-\uf8ff]")

_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_BOLD_OR_CHECKBOX = re.compile(r"\*\*|^\[[ xX]\]\s")
# Code that is written without backticks.
_BARE_CODE = (
    r"(?<![\w./-])"
    r"(?:--[a-z][\w-]*"  # a flag
    r"|(?=[\w./-]*(?:[a-z\d]_[a-z\d]|[a-z]{2}\.[a-z]{2}|[a-z]\d))"  # snake_case, os.path or api2
    r"\.?\w[\w./-]*\w)"
)
_LETTER = r"(?<=[a-z] )(?:[A-HJ-Z](?![\w+#'/.-]\S|\w|[+#])|[a-z](?=[,;]|\.?$))"  # "plan B"
_CODE = re.compile(f"{CODE_SPAN.pattern}|(?a:{_BARE_CODE}|{_LETTER})")
_PREPOSITION = re.compile(r"\b(?:from|to|into|before|after)\b")
_CONDITION = re.compile(r"\b(?:if|when|unless|while)\b([^,]*)")
_MASK_OR_PREPOSITION = re.compile(f"({_MASK.pattern}|{_PREPOSITION.pattern})")


class Claim(NamedTuple):
    """A whole statement, or one of its sentences."""

    sequence: tuple[str, ...]  # the terms of its main clauses, as they come
    core: Terms  # the same, as a set
    mentions: Terms  # the core, with reasons and examples
    asks: tuple[Terms, ...]
    forbids: tuple[Terms, ...]
    names: Terms  # the core's pieces of code, and its numbers that are no amounts
    all_names: Terms
    amounts: tuple[Quantity, ...]
    relations: frozenset[Relation]  # "from A to B" is not "from B to A"
    conditions: Terms  # what follows "if" or "when"
    remarks: Terms  # what stands in brackets
    phrases: frozenset[Terms]  # each two terms that follow each other
    directive: bool


class Reading(NamedTuple):
    whole: Claim
    parts: tuple[Claim, ...]  # its sentences, if it has several
    is_row: bool  # of a table


class _Clause(NamedTuple):
    stance: str
    words: list[str]
    mentions: list[str]  # the words, with those inside long pieces of code
    names: list[str]
    amounts: list[Quantity]
    prepositions: list[tuple[int, str]]  # how many terms come before each, and the word itself


def without_markdown(text: str) -> str:
    """The text without Markdown, and with one form of each character."""
    text = text[:MAX_LENGTH]
    if not text.isascii():
        text = _MASK.sub("", in_one_form(text)).replace("’", "'")
    return _BOLD_OR_CHECKBOX.sub("", _LINK.sub(r"\1", text))


def read(text: str, banned: bool = False) -> Reading:
    """`banned` says that the statement stands in a list of things not to do."""
    masked, code = _mask_code(without_markdown(text))
    masked = re.sub(r"[*_']", "", masked).lower()
    is_row = " | " in masked
    found = sentences(masked)
    if banned and found:
        found[0] = f"never {found[0]}"
    is_labelled = len(found) > 1 and _MASK.fullmatch(found[0].strip()) is not None
    if is_labelled:  # "`--force` - needed on CI" is one sentence
        label, description, *rest = found
        found = [f"{label}: {description}", *rest]
    is_caption = is_labelled and is_row
    parts = [_read_sentence(sentence, code, is_caption) for sentence in found]
    if len(parts) == 1:
        return Reading(parts[0], (), is_row)
    return Reading(_join(parts), tuple(parts[:_MAX_SENTENCES]), is_row)


def _mask_code(text: str) -> tuple[str, dict[str, str]]:
    """The text with a mask for each piece of code, and the pieces, in lower case, by mask."""
    code: dict[str, str] = {}

    def replace(found: re.Match[str]) -> str:
        mask = chr(_FIRST_MASK + len(code))
        inside_backticks = found[2]
        code[mask] = (inside_backticks or found[0]).strip().lower()
        return mask

    return _CODE.sub(replace, text), code


def _read_sentence(sentence: str, code: dict[str, str], is_caption: bool) -> Claim:
    found = [_read_clause(stance, text, code) for stance, text in clauses(sentence)]
    main = []
    asks = []
    forbids = []
    amounts = []
    remarks = []
    for clause in found:
        if clause.stance == REASON:
            continue
        amounts += clause.amounts
        if clause.stance == REMARK:
            remarks += clause.words
            continue
        main.append(clause)
        if clause.words and clause.stance == ASKS:
            asks.append(frozenset(clause.words))
        elif clause.words and clause.stance == FORBIDS:
            forbids.append(frozenset(clause.words))
    sequence = tuple(chain.from_iterable(clause.words for clause in main))
    conditions = terms(" ".join(_CONDITION.findall(sentence)))
    return Claim(
        sequence=sequence,
        core=frozenset(sequence),
        mentions=_union(clause.mentions for clause in found),
        asks=tuple(asks),
        forbids=tuple(forbids),
        names=_union(clause.names for clause in main),
        all_names=_union(clause.names for clause in found),
        amounts=tuple(amounts),
        relations=frozenset(_relations(main, sequence)),
        conditions=strong(frozenset(conditions)),
        remarks=strong(frozenset(remarks)),
        phrases=_phrases(_MASK.sub(lambda mask: f" {code[mask[0]]} ", sentence)),
        directive=is_directive(sentence, is_caption),
    )


def _phrases(sentence: str) -> frozenset[Terms]:
    words = [word for word in terms(sentence) if word not in LIGHT_TERMS]
    return frozenset(map(frozenset, pairwise(words)))


def _relations(main: list[_Clause], sequence: tuple[str, ...]) -> Iterator[Relation]:
    """Each preposition relates the two terms before it to the three after it."""
    clause_start = 0
    for clause in main:
        for offset, preposition in clause.prepositions:
            before = sequence[: clause_start + offset]
            after = sequence[clause_start + offset :]
            for left, right in product(before[-2:], after[:3]):
                if left != right:
                    yield left, preposition, right
        clause_start += len(clause.words)


def _read_clause(stance: str, text: str, code: dict[str, str]) -> _Clause:
    unmasked = _MASK.sub(lambda mask: _unmask_if_short(mask[0], code[mask[0]]), text)
    rest, amounts, names = read_numbers(unmasked)
    term_by_mask = {}
    words_in_code = []
    for mask in _MASK.findall(text):
        name, amounts_in_code = _read_code(code[mask])
        names.append(name)
        if mask in rest:
            term_by_mask[mask] = f"`{name}"
            amounts += amounts_in_code
            words_in_code += terms(code[mask])
    words: list[str] = []
    prepositions = []
    for part in _MASK_OR_PREPOSITION.split(rest):
        if _PREPOSITION.fullmatch(part):
            prepositions.append((len(words), part))
        if part in term_by_mask:
            words.append(term_by_mask[part])
        else:
            words += terms(part)
    return _Clause(stance, words, words + words_in_code, names, amounts, prepositions)


def _unmask_if_short(mask: str, code: str) -> str:
    """Short code is read as words. A path or a whole command is one term, however long it is."""
    if len(re.findall(r"[a-z]+", code)) > 2 or code.startswith("!"):
        return mask
    return f" {code.replace('_', ' ')} "


def _read_code(code: str) -> tuple[str, list[Quantity]]:
    """The name that a piece of code goes by, which leaves out its amounts, and the amounts."""
    rest, amounts, labels = read_numbers(code)
    tokens = re.findall(r"[\w+#]+|[!=]=+|!", rest)
    return " ".join(tokens + labels) or code, amounts


def _join(parts: list[Claim]) -> Claim:
    """One claim from several sentences."""
    # A sentence that follows an order, and gives none, explains it. It adds only mentions.
    main = []
    orders = []
    for part in parts:
        if part.directive:
            orders.append(part)
        if part.directive or not orders:
            main.append(part)
    with_stance = orders or main
    sequence = tuple(chain.from_iterable(part.sequence for part in main))
    return Claim(
        sequence=sequence,
        core=frozenset(sequence),
        mentions=_union(part.mentions for part in parts),
        asks=tuple(chain.from_iterable(part.asks for part in with_stance)),
        forbids=tuple(chain.from_iterable(part.forbids for part in with_stance)),
        names=_union(part.names for part in main),
        all_names=_union(part.all_names for part in parts),
        amounts=tuple(chain.from_iterable(part.amounts for part in main)),
        relations=frozenset(chain.from_iterable(part.relations for part in main)),
        conditions=_union(part.conditions for part in main),
        remarks=_union(part.remarks for part in main),
        phrases=frozenset(chain.from_iterable(part.phrases for part in parts)),
        directive=bool(orders),
    )


def _union(groups: Iterable[Iterable[str]]) -> Terms:
    return frozenset(chain.from_iterable(groups))
