from collections.abc import Iterator

from scarlog.base.text import listing
from scarlog.lint.compare.homes import other_homes
from scarlog.lint.compare.result import NUMBER, POLARITY, Link
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.model.findings import ERROR, WARNING, Finding

_NAME = "conflicting-rules"


@check(_NAME, "error or warning")
def conflicting_rules(run: Run) -> Iterator[Finding]:
    """Overlapping scopes that disagree in number or polarity.

    An agent that is told both follows whichever it read last, or neither. It is an error when the two differ in
    nothing but an amount, or in that one asks for what the other forbids. Otherwise it is a warning. Rules whose
    paths share no file never conflict.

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
    disputes: dict[frozenset[str], list[Link]] = {}
    for link in run.comparison.links:
        one, other = statements[link.first], statements[link.second]
        if link.kind in (NUMBER, POLARITY) and run.scopes.overlap(one.scope, other.scope):
            disputes.setdefault(frozenset((one.wording, other.wording)), []).append(link)
    for links in disputes.values():
        yield _conflict(run, links)
    yield from _drifted_copies(run)


def _conflict(run: Run, links: list[Link]) -> Finding:
    """One finding for two wordings, however many homes each has."""
    statements = run.comparison.statements
    link = min(links, key=lambda link: (not link.exact, link.first, link.second))
    kept, spare = statements[link.first], statements[link.second]
    if link.kind == NUMBER:
        message = f"this says {link.values[1]}, where {kept.where} says {link.values[0]}"
    else:
        message = f"this {'says' if link.exact else 'seems to say'} the opposite of {kept.where}"
    remedy = f"keep the one at {kept.where}, correct it if need be, and remove this; or say when each applies"
    rest = sorted(
        {position for other in links for position in other[:2]} - {link.first, link.second}
    )
    related = (kept.place(), *other_homes(statements[position] for position in rest))
    # By the point at issue, so that rewording either side does not bring a baselined conflict back.
    key = " ".join([link.kind, link.subject, *sorted(link.values)])
    severity = ERROR if link.exact else WARNING
    return spare.finding(_NAME, severity, message, remedy, related, key)


def _drifted_copies(run: Run) -> Iterator[Finding]:
    for kept, spare in (pair for copy in run.comparison.copies for pair in copy.drifted):
        there, here = (
            [found[0] for found in CODE_SPAN.finditer(side.text)] for side in (kept, spare)
        )
        only_there, only_here = (
            [c for c in there if c not in here],
            [c for c in here if c not in there],
        )
        if only_there and only_here and run.scopes.overlap(kept.scope, spare.scope):
            message = f"this copy says {listing(only_here)}, where {kept.where} says {listing(only_there)}"
            remedy = f"decide which is right, and keep that at {kept.where} alone"
            key = "drift " + " ".join(sorted(only_here + only_there))
            yield spare.finding(_NAME, WARNING, message, remedy, (kept.place(),), key)
