"""Whether two statements say the same, disagree, or have nothing to do with each other."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from scarlog.lint.compare.likeness import (
    comparable,
    different_names,
    is_likely,
    likeness,
    overlap,
    parallel,
    reversed_roles,
    same_case,
    same_measure,
)
from scarlog.lint.compare.polarity import (
    agree,
    directly_opposed,
    negates_one_clause,
    opposed,
    same_ban,
)
from scarlog.lint.compare.quantities import Quantity, disagreement
from scarlog.lint.compare.reading import Claim, Reading
from scarlog.lint.compare.result import NUMBER, POLARITY, SAME
from scarlog.lint.compare.vocabulary import Terms, are_exclusive, strong, weight


class PairVerdict(NamedTuple):
    kind: str
    subject: Terms  # what the two have in common
    exact: bool = False  # apart from the point at issue, they have the same terms
    values: tuple[str, ...] = ()  # what each side gives, where that differs
    doubt: float = 0  # from 0 to 1


def compare(one: Reading, other: Reading, cosine: float = 0) -> PairVerdict | None:
    """`cosine` is how close an embedder puts the two, where one is used."""
    a = one.whole
    b = other.whole
    if are_exclusive(a.core - b.mentions, b.core - a.mentions):
        return None
    found = []
    if on_the_whole := _compare_claims(a, b, cosine):
        found.append(on_the_whole)
    found += _compare_sentences(one, other)
    if not found:
        return _version_conflict(a, b)
    # A conflict goes before a rewording, and a certain one first.
    verdict = min(found, key=lambda each: (each.kind == SAME, not each.exact))
    in_table = _is_descriptive_row(one) or _is_descriptive_row(other)
    if verdict.kind == SAME and in_table and weight(verdict.subject) < 5:
        return None  # a table of commands or files names what the rules speak of
    return verdict


def _is_descriptive_row(reading: Reading) -> bool:
    return reading.is_row and not reading.whole.directive


def _compare_sentences(one: Reading, other: Reading) -> Iterator[PairVerdict]:
    """One sentence of a longer statement counts if it matches closely and the rest bears it out."""
    if not one.parts and not other.parts:
        return
    a = one.whole
    b = other.whole
    if different_names(a, b) and parallel(a, b):
        return
    for part_a, part_b in product(one.parts or [a], other.parts or [b]):
        if len(part_a.core & part_b.core) < 2:
            continue
        verdict = _compare_claims(part_a, part_b, cosine=0)
        if verdict and _holds_for_whole(verdict, a, b) and _is_close(verdict, part_a, part_b):
            exact = verdict.exact and verdict.kind != SAME and not overlap(a, b).less
            yield verdict._replace(exact=exact, doubt=1 - likeness(a, b, cosine=0))


def _holds_for_whole(verdict: PairVerdict, a: Claim, b: Claim) -> bool:
    if disagreement(a.amounts, b.amounts):
        return verdict.kind == NUMBER
    if verdict.kind == POLARITY:
        return bool(opposed(a, b))
    return verdict.kind == SAME


def _is_close(verdict: PairVerdict, a: Claim, b: Claim) -> bool:
    if verdict.kind == NUMBER:
        return verdict.exact and weight(verdict.subject) >= 2
    shared, _, more = overlap(a, b)
    return a.directive and b.directive and shared >= 3 and more <= shared / 2


def _compare_claims(a: Claim, b: Claim, cosine: float) -> PairVerdict | None:
    if different_names(a, b) or reversed_roles(a, b):
        return None
    if amounts := disagreement(a.amounts, b.amounts):
        return _number_conflict(a, b, amounts)
    return _polarity_conflict(a, b, cosine) or _rewording(a, b, cosine)


def _same_terms(a: Claim, b: Claim) -> bool:
    return strong(a.core) == strong(b.core) and a.names == b.names


def _number_conflict(a: Claim, b: Claim, amounts: tuple[Quantity, Quantity]) -> PairVerdict | None:
    subject = strong(a.core & b.core)
    same_terms = _same_terms(a, b)
    # Vectors hardly tell "functions" from "files", so only the words count here.
    if not subject or not same_measure(a, b, same_terms):
        return None
    if _are_counts(a, b, amounts) or not comparable(a, b) or opposed(a, b):
        return None
    values = tuple(amount.shown for amount in amounts)
    exact = same_terms and same_case(a, b)
    return PairVerdict(NUMBER, subject, exact, values, doubt=1 - likeness(a, b, cosine=0))


def _are_counts(a: Claim, b: Claim, amounts: tuple[Quantity, Quantity]) -> bool:
    """Whether each reports on something of its own, as "24 tests (parser)" does."""
    is_limit = any(amount.bound or amount.is_version for amount in amounts)
    has_details = any(claim.remarks and len(claim.amounts) > 1 for claim in (a, b))
    has_details |= bool(a.remarks and b.remarks)
    shares_amount = not set(a.amounts).isdisjoint(b.amounts)
    shares_details = shares_amount or (a.remarks == b.remarks and len(a.amounts) == 1)
    return has_details and not shares_details and not is_limit


def _polarity_conflict(a: Claim, b: Claim, cosine: float) -> PairVerdict | None:
    if not (a.directive and b.directive):
        return None
    contested = opposed(a, b)
    if not contested or not comparable(a, b):
        return None
    same_terms = _same_terms(a, b)
    if not same_terms and not directly_opposed(a, b, cosine):
        return None
    exact = (same_terms and same_case(a, b)) or negates_one_clause(a, b) or negates_one_clause(b, a)
    return PairVerdict(POLARITY, contested, exact, doubt=1 - likeness(a, b, cosine))


def _rewording(a: Claim, b: Claim, cosine: float) -> PairVerdict | None:
    if not may_be_rewordings(a, b):
        return None
    chance = likeness(a, b, cosine)
    if is_likely(a, b, chance, cosine) or same_ban(a, b):
        return PairVerdict(SAME, strong(a.core & b.core), _same_terms(a, b), doubt=1 - chance)
    return None


def may_be_rewordings(a: Claim, b: Claim) -> bool:
    return agree(a, b) and _is_repeated_rule(a, b)


def _is_repeated_rule(a: Claim, b: Claim) -> bool:
    """A repeated description counts as a rule only if it states an amount, or says a good deal."""
    if a.directive and b.directive:
        return True
    shared = a.core & b.core
    for one, other in product(a.amounts, b.amounts):
        if one.agrees(other) and not one.is_version:
            return weight(shared) >= 2
    in_orders: Terms = frozenset()
    for claim in (a, b):
        if claim.directive:
            in_orders = in_orders.union(*claim.asks, *claim.forbids)
    return weight(shared) >= 7 or weight(shared & in_orders) >= 2.5


def versions(claim: Claim) -> list[Quantity]:
    """The versions of a language or runtime that it sets: in its opening, or as a bound."""
    found = []
    for amount in claim.amounts:
        is_named_version = amount.is_version and amount.unit in claim.core
        if is_named_version and (amount.bound or claim.sequence[0] == amount.unit):
            found.append(amount)
    return found


def _version_conflict(a: Claim, b: Claim) -> PairVerdict | None:
    pair = disagreement(versions(a), versions(b))
    if pair is None:
        return None
    one, other = pair
    if one.bound != other.bound or not disagreement(a.amounts, b.amounts):
        return None
    return PairVerdict(NUMBER, frozenset([one.unit]), values=(one.shown, other.shown))
