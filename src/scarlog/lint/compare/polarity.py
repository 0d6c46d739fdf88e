"""Whether two claims ask for and forbid the same things, or opposite ones."""

from scarlog.lint.compare.likeness import VERY_CLOSE, overlap, parallel
from scarlog.lint.compare.reading import Claim, Terms
from scarlog.lint.compare.vocabulary import EMPTY_VERBS, strong, weight


def opposed(a: Claim, b: Claim) -> Terms | None:
    """The terms of a ban that the other side asks for."""
    if swapped := _swapped(a, b):
        return swapped
    for one, other in ((a, b), (b, a)):
        asked, banned = _stances(other)
        for clause in one.forbids:
            point = clause & _stances(one)[1]
            point = strong(point) or point
            if weight(point & asked) > weight(point) / 2 and not point & banned:
                return point & asked
    return None


def head_on(a: Claim, b: Claim, cosine: float) -> bool:
    """Whether opposite stances are about the same case, and one is not an exception to the other."""
    shared, less, more = overlap(a, b)
    if _swapped(a, b):
        return less <= shared / 2 and not parallel(a, b)
    if (parallel(a, b) and cosine < VERY_CLOSE) or less > shared / 3 or more > shared * 1.5:
        return False
    for one, other in ((a, b), (b, a)):
        banned = _stances(other)[1]
        for ban in one.forbids:
            for wish in other.asks:
                common = weight(ban & wish)
                slack = 1 if common >= 3 and len(one.asks + one.forbids) == 1 else 0
                if common >= 2 and not strong(ban) & banned and weight(strong(ban - wish)) <= slack:
                    return True
    return False


def one_clause(a: Claim, b: Claim) -> bool:
    """Whether all of `a` is one clause of the two-sided rule `b`, the other way round."""
    if (
        a.remarks
        or b.remarks
        or b.conditions
        or len(b.asks) != 1
        or len(b.forbids) != 1
        or (a.asks and a.forbids)
    ):
        return False
    return a.core - EMPTY_VERBS == (b.forbids if a.asks else b.asks)[0] - EMPTY_VERBS


def agree(a: Claim, b: Claim) -> bool:
    """Whether what they share mostly has the same stance."""
    (asks_a, bans_a), (asks_b, bans_b) = _stances(a), _stances(b)
    if not (a.forbids and b.forbids) and opposed(a, b):
        return False
    if strong(asks_a & asks_b) and strong(
        bans_a & bans_b
    ):  # the subject may stand in either clause
        return True
    return weight(asks_a & bans_b | asks_b & bans_a) <= weight(a.core & b.core) / 3


def same_ban(a: Claim, b: Claim) -> bool:
    return any(strong(x) == strong(y) and weight(x & y) >= 3 for x in a.forbids for y in b.forbids)


def _stances(claim: Claim) -> tuple[Terms, Terms]:
    """The terms that it only asks for, and those that it only forbids."""
    asked, forbidden = frozenset().union(*claim.asks), frozenset().union(*claim.forbids)
    return asked - forbidden, forbidden - asked


def _swapped(a: Claim, b: Claim) -> Terms:
    """The terms at issue, if each asks for what the other forbids."""
    (asks_a, bans_a), (asks_b, bans_b) = _stances(a), _stances(b)
    there, back = strong(asks_a & bans_b), strong(asks_b & bans_a)
    return (
        there | back
        if there and back and not (asks_a & asks_b and bans_a & bans_b)
        else frozenset()
    )
