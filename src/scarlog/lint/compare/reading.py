"""What a statement says, in a form that can be compared."""

import re
import unicodedata
from collections.abc import Iterator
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
from scarlog.lint.compare.vocabulary import strong, terms
from scarlog.matching.code_spans import CODE_SPAN

Terms = frozenset[str]

MAX_LENGTH = 1500  # of a statement; what follows is not read
_MAX_SENTENCES = 8
_FIRST_MASK = 0xE000
_MASK = re.compile("[\ue000-\uf8ff]")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
# Code that is written without backticks: a path, a flag, snake_case, camelCase, a dotted name.
_BARE_CODE = r"(?<![\w./-])(?:--[a-z][\w-]*|(?=[\w./-]*(?:[a-z\d]_[a-z\d]|[a-z]{2}\.[a-z]{2}|[a-z]\d))\.?\w[\w./-]*\w)"
_LETTER = r"(?<=[a-z] )(?:[A-HJ-Z](?![\w+#'/.-]\S|\w|[+#])|[a-z](?=[,;]|\.?$))"  # "plan B"
_CODE = re.compile(f"{CODE_SPAN.pattern}|(?a:{_BARE_CODE}|{_LETTER})")
_RELATION = re.compile(r"\b(?:from|to|into|before|after)\b")
_CONDITION = re.compile(r"\b(?:if|when|unless|while)\b([^,]*)")
_PARTS = re.compile(f"({_MASK.pattern}|{_RELATION.pattern})")


class Claim(NamedTuple):
    """A whole statement, or one of its sentences."""

    order: tuple[str, ...]  # the terms of its clauses, as they come
    core: Terms
    mentions: Terms  # the core, with reasons and examples
    asks: tuple[Terms, ...]
    forbids: tuple[Terms, ...]
    names: Terms  # the core's pieces of code, and its numbers that are no amounts
    all_names: Terms
    amounts: tuple[Quantity, ...]
    relations: frozenset[tuple[str, str, str]]  # "from A to B" is not "from B to A"
    conditions: Terms  # what follows "if" or "when"
    remarks: Terms  # what stands in brackets
    directive: bool


class Reading(NamedTuple):
    whole: Claim
    parts: tuple[Claim, ...]  # its sentences, if it has several
    is_row: bool  # of a table


class _Clause(NamedTuple):
    words: list[str]
    mentions: list[str]
    names: list[str]
    amounts: list[Quantity]
    joints: list[tuple[int, str]]  # each word such as "from", and how many terms come before it


def plain(text: str) -> str:
    """The text without Markdown, and with one form of each character."""
    text = text[:MAX_LENGTH]
    if not text.isascii():
        text = _MASK.sub("", unicodedata.normalize("NFKC", text)).replace("’", "'")
    return re.sub(r"\*\*|^\[[ xX]\]\s", "", _LINK.sub(r"\1", text))


def read(text: str, banned: bool = False) -> Reading:
    """`banned` says that the statement stands in a list of things not to do."""
    code: list[str] = []

    def mask(found: re.Match[str]) -> str:
        code.append((found[2] or found[0]).strip())
        return chr(_FIRST_MASK + len(code) - 1)

    masked = re.sub(r"[*_']", "", _CODE.sub(mask, plain(text))).lower()
    found, is_row = sentences(masked), " | " in masked
    if banned and found:
        found[0] = f"never {found[0]}"
    labelled = len(found) > 1 and _MASK.fullmatch(found[0].strip()) is not None
    if labelled:  # "`--force` - needed on CI" is one sentence
        found[:2] = [": ".join(found[:2])]
    parts = [_claim(sentence, code, is_gloss=labelled and is_row) for sentence in found]
    if len(parts) == 1:
        return Reading(parts[0], (), is_row)
    # What follows an order, and gives none, explains it.
    first = next((n for n, part in enumerate(parts) if part.directive), len(parts))
    kept = [part for n, part in enumerate(parts) if n <= first or part.directive]
    return Reading(_joined(kept, parts), tuple(parts[:_MAX_SENTENCES]), is_row)


def _claim(sentence: str, code: list[str], is_gloss: bool) -> Claim:
    found = [(stance, _clause(text, code)) for stance, text in clauses(sentence)]
    core = [clause for stance, clause in found if stance not in (REASON, REMARK)]
    order = tuple(word for clause in core for word in clause.words)

    def with_stance(wanted: str) -> tuple[Terms, ...]:
        return tuple(
            frozenset(clause.words) for stance, clause in found if stance == wanted and clause.words
        )

    return Claim(
        order,
        frozenset(order),
        frozenset(word for _, clause in found for word in clause.mentions),
        with_stance(ASKS),
        with_stance(FORBIDS),
        frozenset(name for clause in core for name in clause.names),
        frozenset(name for _, clause in found for name in clause.names),
        tuple(amount for stance, clause in found if stance != REASON for amount in clause.amounts),
        frozenset(_relations(core, order)),
        strong(frozenset(terms(" ".join(_CONDITION.findall(sentence))))),
        strong(
            frozenset(word for stance, clause in found if stance == REMARK for word in clause.words)
        ),
        is_directive(sentence, is_gloss),
    )


def _relations(core: list[_Clause], order: tuple[str, ...]) -> Iterator[tuple[str, str, str]]:
    start = 0
    for clause in core:
        for count, joint in clause.joints:
            before, after = order[: start + count], order[start + count :]
            yield from ((a, joint, b) for a in before[-2:] for b in after[:3] if a != b)
        start += len(clause.words)


def _clause(text: str, code: list[str]) -> _Clause:
    pieces = {mask: code[ord(mask) - _FIRST_MASK].lower() for mask in _MASK.findall(text)}
    rest, amounts, names = read_numbers(
        _MASK.sub(lambda mask: _spelt(mask[0], pieces[mask[0]]), text)
    )
    whole: dict[str, str] = {}
    mentions = []
    for mask, piece in pieces.items():
        remains, inner, labels = read_numbers(piece)
        name = " ".join(re.findall(r"[\w+#]+|[!=]=+|!", remains) + labels) or piece
        names.append(name)
        if mask in rest:
            whole[mask] = f"`{name}"
            amounts += inner
            mentions += terms(piece)
    words: list[str] = []
    joints = []
    for part in _PARTS.split(rest):
        if _RELATION.fullmatch(part):
            joints.append((len(words), part))
        words += [whole[part]] if part in whole else terms(part)
    return _Clause(words, words + mentions, names, amounts, joints)


def _spelt(mask: str, code: str) -> str:
    """Short code is read as words. A path or a whole command is one term, however many words it has."""
    is_long = len(re.findall(r"[a-z]+", code)) > 2 or code.startswith("!")
    return mask if is_long else f" {code.replace('_', ' ')} "


def _joined(kept: list[Claim], parts: list[Claim]) -> Claim:
    order = tuple(word for part in kept for word in part.order)
    orders = [part for part in kept if part.directive] or kept
    return Claim(
        order,
        frozenset(order),
        frozenset(word for part in parts for word in part.mentions),
        tuple(clause for part in orders for clause in part.asks),
        tuple(clause for part in orders for clause in part.forbids),
        frozenset(name for part in kept for name in part.names),
        frozenset(name for part in parts for name in part.all_names),
        tuple(amount for part in kept for amount in part.amounts),
        frozenset(relation for part in kept for relation in part.relations),
        frozenset(word for part in kept for word in part.conditions),
        frozenset(word for part in kept for word in part.remarks),
        any(part.directive for part in kept),
    )
