"""Rules that have the same "never", whatever follows it."""

import re

from scarlog.lint.compare.headings import exclusive_cases, has_own_condition
from scarlog.lint.compare.result import SAME, SAME_NEVER, StatementLink
from scarlog.lint.compare.statements import Statement
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.matching.words import normalise

_NEVER = re.compile(
    r"(?i)[^\w`]*(?:(?:you|we) )?(?:never|do not|don['’]?t|must not|must never)(?: ever)?\b[*_:]*"
)
_END_OF_NEVER = re.compile(
    r"(?i)(?<!e\.g)(?<!i\.e)[.;!][*_]*\s|\s[-—–]+\s|—"
    r"|\b(?:always|because)\b|,[\s*_]*(?:use|prefer|instead)\b"
)
# These take their subject from what stands above them.
_NO_SUBJECT = r"(?:\w+ )?(?:it|this|that|them|these|those|so)(?: \w+)?|\w*"
_EXCEPTION = r"(?i)\b(?:unless|except)\b"


def prohibition_of(statement: Statement) -> str:
    """What it forbids. Empty if it does not start with that."""
    lead = _NEVER.match(statement.text)
    if not statement.is_rule or not (lead or statement.banned):
        return ""
    text = statement.text[lead.end() if lead else 0 :]
    end = _END_OF_NEVER.search(CODE_SPAN.sub(lambda code: "x" * len(code[0]), text))
    act = text[: end.start()] if end else text
    words = re.sub(r" (?:and|but)$", "", normalise(act))
    if re.fullmatch(_NO_SUBJECT, words) or re.search(_EXCEPTION, text[len(act) :]):
        return ""
    return words + "".join(re.findall(r"[=<>!&|+]", act))  # `==` is not `!=`


def with_same_never(
    statements: list[Statement], groups: list[list[int]], links: list[StatementLink]
) -> list[StatementLink]:
    """The links, and those between wordings that forbid the same. A group shares a wording."""
    first_homes: dict[str, int] = {}
    pairs = set()
    for position, *_ in groups:
        if prohibition := prohibition_of(statements[position]):
            first = first_homes.setdefault(prohibition, position)
            one, other = statements[first], statements[position]
            if first != position and not _are_apart(one, other):
                pairs.add((first, position))
    found = []
    for link in links:
        is_pair = (link.first, link.second) in pairs
        found.append(link._replace(exact=True) if is_pair and link.kind == SAME else link)
    pairs -= {(link.first, link.second) for link in links if link.kind == SAME}
    return found + [StatementLink(*pair, SAME_NEVER, exact=True) for pair in sorted(pairs)]


def _are_apart(one: Statement, other: Statement) -> bool:
    if one.in_yaml and other.in_yaml:
        return False
    return one.is_apart_from(other) or exclusive_cases(one, other) or has_own_condition(one, other)
