"""How a finding speaks of the homes of a rule: the places at which it is written."""

from collections.abc import Iterable
from itertools import islice

from scarlog.lint.compare.scope import Scopes
from scarlog.lint.compare.statements import Statement
from scarlog.model.findings import Place

_MAX_NAMED = 20


def related_homes(kept: Statement, others: Iterable[Statement]) -> tuple[Place, ...]:
    """Only `kept` has a span, so that a waiver at a third home does not excuse the other two."""
    places = [kept.place]
    for statement in islice(others, _MAX_NAMED):
        places.append(Place(statement.path, statement.line, "another home"))
    return tuple(places)


def keep_one_remedy(kept: Statement, spare: Statement, scopes: Scopes) -> str:
    if scopes.covers(kept.scope, spare.scope):
        return f"keep the one at {kept.where}, and remove this"
    return f"keep the one at {kept.where}, give it a scope that covers both, and remove this"
