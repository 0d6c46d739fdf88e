"""How a finding speaks of the homes of a rule."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from scarlog.lint.compare.scope import Scopes
from scarlog.model.findings import Place

if TYPE_CHECKING:
    from scarlog.lint.compare.statements import Statement

_MAX_NAMED = 20


def other_homes(statements: "Iterable[Statement]", note: str = "another home") -> list[Place]:
    """Without spans: a waiver at a third home does not excuse the other two."""
    return [
        statement.place(note)._replace(span=None) for statement in islice(statements, _MAX_NAMED)
    ]


def keep(kept: "Statement", spare: "Statement", scopes: Scopes) -> str:
    if scopes.covers(kept.scope, spare.scope):
        return f"keep the one at {kept.where}, and remove this"
    return f"keep the one at {kept.where}, give it a scope that covers both, and remove this"
