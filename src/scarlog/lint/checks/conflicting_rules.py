from collections.abc import Iterator

from scarlog.base.text import listing
from scarlog.lint.compare.homes import related_homes
from scarlog.lint.compare.result import NUMBER, POLARITY, StatementLink
from scarlog.lint.compare.statements import Statement
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.model.findings import ERROR, WARNING, Finding

_NAME = "conflicting-rules"


@check(_NAME, "error or warning")
def conflicting_rules(run: Run) -> Iterator[Finding]:
    """Overlapping scopes that disagree in number or polarity.

    An agent that is told both follows whichever it read last, or neither. It is an error when the
    two differ in nothing but an amount, or in that one asks for what the other forbids. Otherwise
    it is a warning. Rules whose paths share no file never conflict.

    Bad:
        ==> CLAUDE.md <==
        The warning budget is 40.
        ==> .claude/rules/lint.md <==
        The warning budget is 55.

    Good:
        ==> backend/CLAUDE.md <==
        The warning budget is 40.
        ==> frontend/CLAUDE.md <==
        The warning budget is 55.
    """
    statements = run.comparison.statements
    by_wordings: dict[frozenset[str], list[StatementLink]] = {}
    for link in run.comparison.links:
        one = statements[link.first]
        other = statements[link.second]
        if link.kind in (NUMBER, POLARITY) and run.scopes.overlap(one.scope, other.scope):
            by_wordings.setdefault(frozenset((one.wording, other.wording)), []).append(link)
    for links in by_wordings.values():
        yield _conflict(statements, links)
    for copy in run.comparison.copies:
        for drift in copy.drifts:
            yield from _drifted_copy(run, drift.in_original, drift.in_copy)


def _conflict(statements: dict[int, Statement], links: list[StatementLink]) -> Finding:
    """One finding for two wordings, however many homes each has."""
    best = min(links, key=lambda link: (not link.exact, link.first, link.second))
    kept = statements[best.first]
    spare = statements[best.second]
    if best.kind == NUMBER:
        kept_value, spare_value = best.values
        message = f"this says {spare_value}, where {kept.where} says {kept_value}"
    elif best.exact:
        message = f"this says the opposite of {kept.where}"
    else:
        message = f"this seems to say the opposite of {kept.where}"
    remedy = (
        f"keep the one at {kept.where}, correct it if need be, and remove this; "
        "or say when each applies"
    )
    homes = {link.first for link in links} | {link.second for link in links}
    others = sorted(homes - {best.first, best.second})
    related = related_homes(kept, (statements[position] for position in others))
    # The key is the point at issue, so that a baselined conflict stays so when a side is reworded.
    key = " ".join([best.kind, best.subject, *sorted(best.values)])
    severity = ERROR if best.exact else WARNING
    finding = spare.finding(_NAME, severity, message, remedy, related, key)
    return finding._replace(doubt=best.doubt)


def _drifted_copy(run: Run, kept: Statement, spare: Statement) -> Iterator[Finding]:
    there = _code_only_in(kept, spare)
    here = _code_only_in(spare, kept)
    if there and here and run.scopes.overlap(kept.scope, spare.scope):
        message = f"this copy says {listing(here)}, where {kept.where} says {listing(there)}"
        remedy = f"decide which is right, and keep that at {kept.where} alone"
        key = "drift " + " ".join(sorted(here + there))
        yield spare.finding(_NAME, WARNING, message, remedy, (kept.place,), key)


def _code_only_in(statement: Statement, other: Statement) -> list[str]:
    in_other = {span[0] for span in CODE_SPAN.finditer(other.text)}
    return [span[0] for span in CODE_SPAN.finditer(statement.text) if span[0] not in in_other]
