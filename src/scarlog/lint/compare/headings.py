"""What the headings above two statements say about whether they speak of the same case."""

import re
from functools import lru_cache

from scarlog.lint.compare.reading import MAX_LENGTH
from scarlog.lint.compare.statements import Statement
from scarlog.lint.compare.vocabulary import Terms, are_exclusive, strong, terms

_GENERIC_WORDS = """
claude agents copilot instructions guidelines guide general notes overview best practices core
principles requirements these things donts dos common key main quick reference checklist lessons
misc forbidden allow implementation limits policy anti gotchas 规则 规范 约定 事项 注意 ルール 規約
"""
_GENERIC = frozenset(terms(_GENERIC_WORDS))
_CONDITION = re.compile(r"(?i)\W*(?:for|when|if|in|on|inside|during|while)\s")


def exclusive_cases(one: Statement, other: Statement) -> bool:
    """One is about the backend and the other about the frontend, or each has its own condition."""
    if _has_condition_beyond(one, other) and _has_condition_beyond(other, one):
        return True
    only_one = _all_terms(one) - _all_terms(other)
    only_other = _all_terms(other) - _all_terms(one)
    if are_exclusive(only_one & _terms_above(one), only_other):
        return True
    return are_exclusive(only_one, only_other & _terms_above(other))


def parallel_lists(one: Statement, other: Statement) -> bool:
    """Two lists in one section, such as "The request:" and "The response:"."""
    if one.path != other.path or one.headings != other.headings:
        return False
    a = _specific_terms(one.lead_in)
    b = _specific_terms(other.lead_in)
    return bool(a - b and b - a)


def different_topics(one: Statement, other: Statement) -> bool:
    """Whether the nearest heading or lead-in of each names what the other never mentions."""
    return bool(_topic(one) - _all_terms(other) and _topic(other) - _all_terms(one))


def has_own_condition(one: Statement, other: Statement) -> bool:
    """Whether one stands under a lead-in such as "In migrations:" that the other lacks.

    It may then be an exception to the other.
    """
    return _has_condition_beyond(one, other) or _has_condition_beyond(other, one)


def _has_condition_beyond(statement: Statement, other: Statement) -> bool:
    if not _CONDITION.match(statement.lead_in):
        return False
    return bool(_specific_terms(statement.lead_in) - _all_terms(other))


def _topic(statement: Statement) -> Terms:
    topic = _specific_terms(statement.lead_in)
    if not topic and len(statement.headings) > 1:  # the first is the file's name
        return _specific_terms(statement.headings[-1])
    return topic


def _all_terms(statement: Statement) -> Terms:
    return _terms_above(statement) | _specific_terms(statement.text)


def _terms_above(statement: Statement) -> Terms:
    return _specific_terms(statement.lead_in).union(*map(_specific_terms, statement.headings))


@lru_cache(maxsize=4096)
def _specific_terms(text: str) -> Terms:
    return strong(frozenset(terms(text[:MAX_LENGTH]))) - _GENERIC
