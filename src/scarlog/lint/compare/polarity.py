"""Whether two claims ask for and forbid the same things, or opposite ones."""

from itertools import product

from scarlog.lint.compare.likeness import VERY_CLOSE, overlap, parallel
from scarlog.lint.compare.reading import Claim
from scarlog.lint.compare.vocabulary import EMPTY_VERBS, Terms, strong, weight


def opposed(a: Claim, b: Claim) -> Terms:
    """The terms of a ban that the other side asks for, if there is one."""
    return _swapped(a, b) or _banned_but_asked_for(a, b) or _banned_but_asked_for(b, a)


def _banned_but_asked_for(banning: Claim, asking: Claim) -> Terms:
    asked, also_banned = _stances(asking)
    _, banned = _stances(banning)
    for clause in banning.forbids:
        ban = strong(clause & banned) or clause & banned
        if weight(ban & asked) > weight(ban) / 2 and not ban & also_banned:
            return ban & asked
    return frozenset()


def directly_opposed(a: Claim, b: Claim, cosine: float) -> bool:
    """Whether opposite stances are about the same case, and neither is an exception."""
    shared, less, more = overlap(a, b)
    if _swapped(a, b):
        return less <= shared / 2 and not parallel(a, b)
    if parallel(a, b) and cosine < VERY_CLOSE:
        return False
    if less > shared / 3 or more > shared * 1.5:
        return False
    return _asks_for_whole_ban(a, b) or _asks_for_whole_ban(b, a)


def _asks_for_whole_ban(asking: Claim, banning: Claim) -> bool:
    _, also_banned = _stances(asking)
    has_one_clause = len(banning.asks) + len(banning.forbids) == 1
    for ban, request in product(banning.forbids, asking.asks):
        common = weight(ban & request)
        if common < 2 or strong(ban) & also_banned:
            continue
        allowed_extra = 1 if common >= 3 and has_one_clause else 0
        if weight(strong(ban - request)) <= allowed_extra:
            return True
    return False


def negates_one_clause(a: Claim, b: Claim) -> bool:
    """Whether all of `a` is one clause of the two-sided rule `b`, the other way round."""
    if a.remarks or b.remarks or b.conditions:
        return False
    if len(b.asks) != 1 or len(b.forbids) != 1 or (a.asks and a.forbids):
        return False
    opposite = b.forbids[0] if a.asks else b.asks[0]
    return a.core - EMPTY_VERBS == opposite - EMPTY_VERBS


def agree(a: Claim, b: Claim) -> bool:
    """Whether what they share mostly has the same stance."""
    if not (a.forbids and b.forbids) and opposed(a, b):
        return False
    asks_a, bans_a = _stances(a)
    asks_b, bans_b = _stances(b)
    if strong(asks_a & asks_b) and strong(bans_a & bans_b):
        return True  # the subject may stand in either clause
    disputed = (asks_a & bans_b) | (asks_b & bans_a)
    return weight(disputed) <= weight(a.core & b.core) / 3


def same_ban(a: Claim, b: Claim) -> bool:
    for one, other in product(a.forbids, b.forbids):
        if strong(one) == strong(other) and weight(one & other) >= 3:
            return True
    return False


def _stances(claim: Claim) -> tuple[Terms, Terms]:
    """The terms that it only asks for, and those that it only forbids."""
    asked = frozenset().union(*claim.asks)
    forbidden = frozenset().union(*claim.forbids)
    return asked - forbidden, forbidden - asked


def _swapped(a: Claim, b: Claim) -> Terms:
    """The terms at issue, if each asks for what the other forbids."""
    asks_a, bans_a = _stances(a)
    asks_b, bans_b = _stances(b)
    if asks_a & asks_b and bans_a & bans_b:
        return frozenset()
    banned_by_b = strong(asks_a & bans_b)
    banned_by_a = strong(asks_b & bans_a)
    if banned_by_a and banned_by_b:
        return banned_by_a | banned_by_b
    return frozenset()
