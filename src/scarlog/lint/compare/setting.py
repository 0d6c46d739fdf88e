"""What the headings above two statements say about whether they speak of the same case."""

import re
from functools import lru_cache

from scarlog.lint.compare.reading import MAX_LENGTH
from scarlog.lint.compare.statements import Statement
from scarlog.lint.compare.vocabulary import are_exclusive, strong, terms

_GENERIC = frozenset(
    terms(
        "claude agents copilot instructions guidelines guide general notes overview best practices core principles "
        "requirements these things donts dos common key main quick reference checklist lessons misc forbidden allow "
        "implementation limits policy anti gotchas 规则 规范 约定 事项 注意 ルール 規約"
    )
)
_CONDITION = re.compile(r"(?i)\W*(?:for|when|if|in|on|inside|during|while)\s")


@lru_cache(maxsize=4096)
def _own(text: str) -> frozenset[str]:
    return strong(frozenset(terms(text[:MAX_LENGTH]))) - _GENERIC


def _everything(statement: Statement) -> frozenset[str]:
    return _above(statement) | _own(statement.text)


def _above(statement: Statement) -> frozenset[str]:
    return _own(statement.lead_in).union(*map(_own, statement.headings))


def exclusive_settings(one: Statement, other: Statement) -> bool:
    """One is about the backend and the other about the frontend, or each stands under a condition of its own."""
    a, b = _everything(one), _everything(other)
    conditional = _CONDITION.match(one.lead_in) and _CONDITION.match(other.lead_in)
    if conditional and _own(one.lead_in) - b and _own(other.lead_in) - a:
        return True
    return are_exclusive(_above(one) - b, b - a) or are_exclusive(a - b, _above(other) - a)


def parallel_lists(one: Statement, other: Statement) -> bool:
    """Two lists in one section, such as "The request:" and "The response:"."""
    a, b = _own(one.lead_in), _own(other.lead_in)
    return (one.path, one.headings) == (other.path, other.headings) and bool(a - b and b - a)


def other_topics(one: Statement, other: Statement) -> bool:
    """Whether the nearest heading or lead-in of each names something that the other never mentions."""
    return bool(_topic(one) - _everything(other) and _topic(other) - _everything(one))


def has_own_condition(one: Statement, other: Statement) -> bool:
    """Whether just one stands under a lead-in such as "In migrations:", and so may be an exception to the other."""
    return any(
        _CONDITION.match(a.lead_in) and _own(a.lead_in) - _everything(b)
        for a, b in ((one, other), (other, one))
    )


def _topic(statement: Statement) -> frozenset[str]:
    return _own(statement.lead_in) or _own("".join(statement.headings[1:][-1:]))
