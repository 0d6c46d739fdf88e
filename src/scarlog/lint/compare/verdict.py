"""Whether two statements say the same, disagree, or have nothing to do with each other."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from scarlog.lint.compare.likeness import (
    alike,
    comparable,
    other_names,
    overlap,
    parallel,
    reversed_roles,
    same_case,
    same_measure,
)
from scarlog.lint.compare.polarity import agree, head_on, one_clause, opposed, same_ban
from scarlog.lint.compare.quantities import Quantity, disagreement
from scarlog.lint.compare.reading import Claim, Reading, Terms
from scarlog.lint.compare.result import NUMBER, POLARITY, SAME
from scarlog.lint.compare.vocabulary import are_exclusive, strong, weight


class Verdict(NamedTuple):
    kind: str
    subject: Terms  # what the two have in common
    exact: bool = False  # apart from the point at issue, they have the same terms
    values: tuple[str, ...] = ()  # what each side gives, where that differs


def compare(one: Reading, other: Reading, cosine: float = 0) -> Verdict | None:
    """`cosine` is how close an embedder puts the two, where one is used."""
    a, b = one.whole, other.whole
    if are_exclusive(a.core - b.mentions, b.core - a.mentions):
        return None
    found = [*filter(None, [_compare(a, b, cosine)]), *_by_sentence(one, other)]
    # A conflict goes before a rewording, and a certain one first.
    verdict = min(
        found,
        key=lambda each: (each.kind == SAME, not each.exact),
        default=_other_version(one, other),
    )
    is_entry = any(side.is_row and not side.whole.directive for side in (one, other))
    if verdict and verdict.kind == SAME and is_entry and weight(verdict.subject) < 5:
        return None  # a table of commands or files names what the rules speak of
    return verdict


def _by_sentence(one: Reading, other: Reading) -> Iterator[Verdict]:
    """One sentence of a longer statement counts where it matches closely, and the rest does not set it apart."""
    a, b = one.whole, other.whole
    if not (one.parts or other.parts) or (other_names(a, b) and parallel(a, b)):
        return
    for x, y in product(one.parts or [a], other.parts or [b]):
        verdict = _compare(x, y, 0) if len(x.core & y.core) > 1 else None
        if verdict is None or (verdict.kind == NUMBER) != bool(disagreement(a.amounts, b.amounts)):
            continue
        shared, _, more = overlap(x, y)
        if verdict.kind == NUMBER:
            counts = verdict.exact and weight(verdict.subject) >= 2
        else:
            counts = x.directive and y.directive and shared >= 3 and more <= shared / 2
        if counts and (verdict.kind != POLARITY or opposed(a, b)):
            yield verdict._replace(
                exact=verdict.exact and verdict.kind != SAME and not overlap(a, b).less
            )


def _compare(a: Claim, b: Claim, cosine: float) -> Verdict | None:
    if other_names(a, b) or reversed_roles(a, b):
        return None
    subject = strong(a.core & b.core)
    exact = strong(a.core) == strong(b.core) and a.names == b.names
    close = alike(a, b, cosine)
    if amounts := disagreement(a.amounts, b.amounts):
        if (
            subject
            and (exact or close or same_measure(a, b, cosine))
            and comparable(a, b)
            and not opposed(a, b)
        ):
            return Verdict(
                NUMBER,
                subject,
                exact and same_case(a, b),
                tuple(amount.shown for amount in amounts),
            )
        return None
    contested = opposed(a, b)
    if (
        contested
        and a.directive
        and b.directive
        and comparable(a, b)
        and (exact or head_on(a, b, cosine))
    ):
        return Verdict(
            POLARITY, contested, (exact and same_case(a, b)) or one_clause(a, b) or one_clause(b, a)
        )
    return (
        Verdict(SAME, subject, exact)
        if (close or same_ban(a, b)) and agree(a, b) and _worth_it(a, b)
        else None
    )


def _worth_it(a: Claim, b: Claim) -> bool:
    """A repeated description is a rule with two homes only if it states an amount, or says a good deal."""
    shared = weight(a.core & b.core)
    if a.directive and b.directive:
        return True
    if any(x.agrees(y) and not x.is_version for x in a.amounts for y in b.amounts):
        return shared >= 2
    ordered = frozenset(
        word
        for claim in (a, b)
        if claim.directive
        for clause in claim.asks + claim.forbids
        for word in clause
    )
    return shared >= 7 or weight(ordered & a.core & b.core) >= 2.5


def versions(reading: Reading) -> tuple[Quantity, ...]:
    """The versions of a language or runtime that a statement sets: as its opening, or as the least that will do."""
    claim = reading.whole
    found = (amount for amount in claim.amounts if amount.is_version and amount.unit in claim.core)
    return tuple(amount for amount in found if amount.bound or claim.order[0] == amount.unit)


def _other_version(one: Reading, other: Reading) -> Verdict | None:
    pair = disagreement(versions(one), versions(other))
    if (
        not pair
        or pair[0].bound != pair[1].bound
        or not disagreement(one.whole.amounts, other.whole.amounts)
    ):
        return None
    return Verdict(NUMBER, frozenset([pair[0].unit]), values=(pair[0].shown, pair[1].shown))
