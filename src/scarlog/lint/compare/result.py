"""The outcome of comparing a project's statements."""

from typing import NamedTuple

from scarlog.lint.compare.copies import Copy
from scarlog.lint.compare.statements import Statement

DUPLICATE = "duplicate"
SAME_NEVER = "same never"
SAME = "same"
NUMBER = "number"
POLARITY = "polarity"


class StatementLink(NamedTuple):
    """Two statements that say the same or disagree, whatever their scopes."""

    first: int  # the better home
    second: int
    kind: str
    exact: bool  # they have the same terms, apart from the point at issue
    subject: str = ""
    values: tuple[str, ...] = ()
    doubt: float = 0


class Comparison(NamedTuple):
    statements: dict[int, Statement]  # those that have a link
    links: list[StatementLink]
    copies: list[Copy]
