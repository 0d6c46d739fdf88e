"""Whether two claims are about the same thing.

Amounts of text are weights of terms: a plain word is 1.
"""

from typing import NamedTuple

from scarlog.lint.compare.reading import Claim
from scarlog.lint.compare.vocabulary import (
    EMPTY_VERBS,
    LIGHT_TERMS,
    VERB_TERMS,
    are_exclusive,
    strong,
    weight,
)

# Cosines of sentence vectors.
NEAR = 0.64
CLOSE = 0.72
VERY_CLOSE = 0.8
NEARLY_ONE = 0.9

_NEGLIGIBLE = 0.5  # less than this is a light word or two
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


def alike(a: Claim, b: Claim, cosine: float) -> bool:
    """Whether the two are about the same thing, whatever they say of it."""
    shared, less, more = overlap(a, b)
    if more < _NEGLIGIBLE:
        return shared >= 1
    if less >= _NEGLIGIBLE and parallel(a, b):
        # In a rule with both sides, the rest says enough to show that the other word is a synonym.
        both_sides = all((a.asks, a.forbids, b.asks, b.forbids))
        if not both_sides or shared < 4:
            return False
        return cosine >= NEARLY_ONE or strong(a.core ^ b.core) <= VERB_TERMS
    contained = less < _NEGLIGIBLE and shared >= 2 and more <= shared * 0.6
    mostly_shared = shared >= 3 and less <= shared * 0.3 and more <= shared * 0.75
    if (contained or mostly_shared) and not _cores_share_little(a, b):
        return True
    return cosine >= NEAR and _alike_in_meaning(a, b, cosine)


def _alike_in_meaning(a: Claim, b: Claim, cosine: float) -> bool:
    """The closer the vectors, the fewer words must be shared."""
    if are_exclusive(a.mentions, b.mentions) or not comparable(a, b):
        return False  # vectors hardly reflect names and conditions
    shared, less, more = overlap(a, b)
    if not (a.directive and b.directive):
        return cosine >= CLOSE and shared >= 3 and less <= shared / 2 and more <= 1.5 * shared
    if cosine >= VERY_CLOSE and (bool(a.forbids) == bool(b.forbids) or less < _NEGLIGIBLE):
        return less <= 2 * shared + 2
    if shared < 2 or more > 3.25 * shared or _cores_share_little(a, b):
        return False
    if shared >= 3 or cosine >= CLOSE:
        return less <= shared * 2 / 3
    return less <= 1


def _cores_share_little(a: Claim, b: Claim) -> bool:
    """If so, most of what they have in common stands in reasons and examples."""
    return weight(a.core & b.core) < min(weight(a.core), weight(b.core)) / 2


def same_measure(a: Claim, b: Claim, cosine: float) -> bool:
    """The same unit says much already, so less has to be shared than for a rewording."""
    shared, less, more = overlap(a, b)
    if shared < 2 or parallel(a, b):
        return False
    if cosine >= NEAR:
        return True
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
