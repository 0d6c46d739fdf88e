"""Whether two claims are about the same thing.

Amounts of text are weights of terms: a plain word is 1.
"""

import math
from operator import mul
from typing import NamedTuple

from scarlog.lint.compare.reading import Claim
from scarlog.lint.compare.vocabulary import (
    EMPTY_VERBS,
    LIGHT_TERMS,
    UNITS_OF_CODE,
    weight,
)

VERY_CLOSE = 0.8  # a cosine of sentence vectors

# Of `signs_of_likeness`, from a logistic regression: `python -m bench.likeness` fits them.
_WEIGHTS = (-3.3, 2.1, 1.2, 1.8, -0.7, 0)
_WEIGHTS_WITH_COSINE = (-6.3, 0.3, 0.9, 1.8, -0.4, 6.3)
_VERY_LIKELY = 0.8
_LIKELY = 0.66
_LIKELY_WITH_COSINE = 0.53  # `--semantic` is asked for, to find more

_NEGLIGIBLE = 0.5  # less than this is a light word or two
_MUCH = 7  # two long paragraphs share more than this by chance
_MAX_SUBSTITUTED = 2  # terms, in claims that are parallel
_SLOT = ""


class Overlap(NamedTuple):
    shared: float
    # What one side says and the other never mentions: the smaller amount, and the larger.
    less: float
    more: float


def overlap(a: Claim, b: Claim) -> Overlap:
    in_both_cores = weight(a.core & b.core)
    mentioned = max(weight(a.core & b.mentions), weight(b.core & a.mentions))
    less, more = sorted((weight(a.core - b.mentions), weight(b.core - a.mentions)))
    return Overlap((mentioned + in_both_cores) / 2, less, more)


def likeness(a: Claim, b: Claim, cosine: float) -> float:
    """How likely it is, from 0 to 1, that the two are about one thing, whatever they say of it."""
    shared, _, more = overlap(a, b)
    if more < _NEGLIGIBLE and shared >= 1 and comparable(a, b):
        return 1
    signs = signs_of_likeness(a, b, cosine)
    weights = _WEIGHTS_WITH_COSINE if cosine else _WEIGHTS
    return 1 / (1 + math.exp(-sum(map(mul, weights, signs))))


def is_likely(a: Claim, b: Claim, chance: float, cosine: float) -> bool:
    if not (a.directive and b.directive):
        return chance >= _VERY_LIKELY  # an order and a description often share their subject
    return chance >= (_LIKELY_WITH_COSINE if cosine else _LIKELY)


def signs_of_likeness(a: Claim, b: Claim, cosine: float) -> tuple[float, ...]:
    shared, _, more = overlap(a, b)
    return (
        1,
        shared / max(shared + more, _NEGLIGIBLE),  # how much of the longer one is shared
        math.log1p(min(weight(a.mentions & b.mentions), _MUCH)),
        len(a.phrases & b.phrases) / max(min(len(a.phrases), len(b.phrases)), 1),
        parallel(a, b),
        cosine,
    )


def same_measure(a: Claim, b: Claim, same_terms: bool) -> bool:
    """The same unit says much already, so less has to be shared than for a rewording."""
    only_in_a = a.core - b.mentions
    only_in_b = b.core - a.mentions
    if only_in_a & UNITS_OF_CODE and only_in_b & UNITS_OF_CODE:
        return False
    shared, less, more = overlap(a, b)
    if same_terms or shared < 2 or parallel(a, b):
        return same_terms
    if shared >= 3:
        return less <= shared / 3
    return less < _NEGLIGIBLE and more <= 1.5 * shared


def parallel(a: Claim, b: Claim) -> bool:
    """One template with another word in its slot: "no new npm packages", "no new Go packages"."""
    one = _strong_sequence(a)
    other = _strong_sequence(b)
    only_one = set(one) - set(other)
    only_other = set(other) - set(one)
    return (
        0 < len(only_one) <= _MAX_SUBSTITUTED
        and 0 < len(only_other) <= _MAX_SUBSTITUTED
        and _template(one, only_one) == _template(other, only_other)
    )


def _strong_sequence(claim: Claim) -> list[str]:
    return [word for word in claim.sequence if word not in LIGHT_TERMS]


def _template(words: list[str], substituted: set[str]) -> list[str]:
    """The words, with one slot for each run of substituted ones."""
    template: list[str] = []
    for word in words:
        if word not in substituted:
            template.append(word)
        elif not template or template[-1] != _SLOT:
            template.append(_SLOT)
    return template


def different_names(a: Claim, b: Claim) -> bool:
    """Whether each names a command, a file or a symbol that the other does not."""
    unshared = min(len(a.names - b.all_names), len(b.names - a.all_names))
    return len(a.all_names & b.all_names) < 2 * unshared


def reversed_roles(a: Claim, b: Claim) -> bool:
    """Whether one goes from A to B and the other from B to A, or they set opposite bounds."""
    only_in_b = b.relations - a.relations
    for left, preposition, right in a.relations - b.relations:
        if (right, preposition, left) in only_in_b:
            return True
    return len(a.amounts) == len(b.amounts) == 1 and a.amounts[0].has_opposite_bound(b.amounts[0])


def comparable(a: Claim, b: Claim) -> bool:
    """Two rules that each have a condition or a remark of their own may well go opposite ways."""
    if a.conditions and b.conditions and (a.conditions - b.mentions or b.conditions - a.mentions):
        return False
    if a.remarks & b.remarks:
        return True
    return a.remarks <= b.mentions or b.remarks <= a.mentions


def same_case(a: Claim, b: Claim) -> bool:
    """Whether no word, not even one such as "new" or "only", makes one narrower than the other."""
    return a.core - EMPTY_VERBS == b.core - EMPTY_VERBS and a.remarks == b.remarks
