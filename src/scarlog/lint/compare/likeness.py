"""Whether two claims are about the same thing. Amounts of text are weights of terms: a plain word is 1."""

from typing import NamedTuple

from scarlog.lint.compare.reading import Claim
from scarlog.lint.compare.vocabulary import EMPTY_VERBS, VERB_TERMS, are_exclusive, strong, weight

NEAR, CLOSE, VERY_CLOSE, NEARLY_ONE = 0.64, 0.72, 0.8, 0.9  # cosines of sentence vectors
_NOTHING = 0.5  # less than this is a light word or two


class Overlap(NamedTuple):
    shared: float
    less: float  # what one side says and the other never mentions: the smaller amount
    more: float


def overlap(a: Claim, b: Claim) -> Overlap:
    shared = max(weight(a.core & b.mentions), weight(b.core & a.mentions)) + weight(a.core & b.core)
    return Overlap(shared / 2, *sorted((weight(a.core - b.mentions), weight(b.core - a.mentions))))


def alike(a: Claim, b: Claim, cosine: float) -> bool:
    """Whether the two are about the same thing, whatever they say of it."""
    shared, less, more = overlap(a, b)
    if more < _NOTHING:
        return shared >= 1
    if less >= _NOTHING and parallel(a, b):
        # In a rule with both sides, the rest says enough to show that the other word is a synonym.
        both_sides = all((a.asks, a.forbids, b.asks, b.forbids))
        return (
            both_sides
            and shared >= 4
            and (cosine >= NEARLY_ONE or strong(a.core ^ b.core) <= VERB_TERMS)
        )
    within = less < _NOTHING and shared >= 2 and more <= shared * 0.6
    mostly = shared >= 3 and less <= shared * 0.3 and more <= shared * 0.75
    return ((within or mostly) and not _meet_in_asides(a, b)) or (
        cosine >= NEAR and _alike_in_meaning(a, b, cosine)
    )


def _alike_in_meaning(a: Claim, b: Claim, cosine: float) -> bool:
    """The closer the vectors, the fewer words must be shared. Vectors are blind to names and conditions."""
    shared, less, more = overlap(a, b)
    if are_exclusive(a.mentions, b.mentions) or not comparable(a, b):
        return False
    if not (a.directive and b.directive):
        return cosine >= CLOSE and shared >= 3 and less <= shared / 2 and more <= 1.5 * shared
    if cosine >= VERY_CLOSE and (bool(a.forbids) == bool(b.forbids) or less < _NOTHING):
        return less <= 2 * shared + 2
    allowed = shared * 2 / 3 if shared >= 3 or cosine >= CLOSE else 1
    return shared >= 2 and less <= allowed and more <= 3.25 * shared and not _meet_in_asides(a, b)


def _meet_in_asides(a: Claim, b: Claim) -> bool:
    return weight(a.core & b.core) < min(weight(a.core), weight(b.core)) / 2


def same_measure(a: Claim, b: Claim, cosine: float) -> bool:
    """The same unit says much already, so less has to be shared than for a rewording."""
    shared, less, more = overlap(a, b)
    close = less <= shared / 3 if shared >= 3 else less < _NOTHING and more <= 1.5 * shared
    return shared >= 2 and (close or cosine >= NEAR) and not parallel(a, b)


def parallel(a: Claim, b: Claim) -> bool:
    """One frame with another word in its slot: "no new npm packages", "no new NuGet packages"."""
    one, other = ([word for word in claim.order if strong(frozenset([word]))] for claim in (a, b))
    only_one, only_other = set(one) - set(other), set(other) - set(one)
    return (
        0 < len(only_one) <= 2
        and 0 < len(only_other) <= 2
        and _frame(one, only_one) == _frame(other, only_other)
    )


def _frame(words: list[str], slots: set[str]) -> list[str]:
    blanked = ["" if word in slots else word for word in words]
    return [word for n, word in enumerate(blanked) if word or not n or blanked[n - 1]]


def other_names(a: Claim, b: Claim) -> bool:
    """Whether each names a command, a file or a symbol that the other does not."""
    only_a, only_b = a.names - b.all_names, b.names - a.all_names
    return bool(only_a and only_b) and len(a.all_names & b.all_names) < 2 * min(
        len(only_a), len(only_b)
    )


def reversed_roles(a: Claim, b: Claim) -> bool:
    """Whether one goes from A to B and the other from B to A, or one's least amount is the other's greatest."""
    theirs = b.relations - a.relations
    turned = any((y, word, x) in theirs for x, word, y in a.relations - b.relations)
    return turned or (
        len(a.amounts) == len(b.amounts) == 1 and a.amounts[0].bound * b.amounts[0].bound < 0
    )


def comparable(a: Claim, b: Claim) -> bool:
    """Two rules that each have a condition of their own may well go opposite ways."""
    if a.conditions and b.conditions and (a.conditions - b.mentions or b.conditions - a.mentions):
        return False
    return not (a.remarks - b.mentions and b.remarks - a.mentions and not a.remarks & b.remarks)


def same_case(a: Claim, b: Claim) -> bool:
    """Whether no word, not even one such as "new" or "only", makes one narrower than the other."""
    return a.core - EMPTY_VERBS == b.core - EMPTY_VERBS and a.remarks == b.remarks
