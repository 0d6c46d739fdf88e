from collections.abc import Iterator

from scarlog.lint.compare.homes import keep_one_remedy, related_homes
from scarlog.lint.compare.result import DUPLICATE, SAME
from scarlog.lint.compare.statements import Statement
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.findings import WARNING, Finding


@check("similar-rule", WARNING)
def similar_rule(run: Run) -> Iterator[Finding]:
    """The same rule reworded.

    Two wordings of one rule cost context twice, and sooner or later only one of them is updated.
    YAML rules and hand-written instruction files are compared by what they ask for and forbid.
    `check --semantic` also finds rewordings that share few words.

    Bad:
        ==> CLAUDE.md <==
        - Never store money as a float, always store integer cents,
          because rounding put 17 invoices out.
        ==> .claude/rules/billing.md <==
        Money is stored in integer cents. Do not use floats.

    Good:
        ==> CLAUDE.md <==
        - Never store money as a float, always store integer cents,
          because rounding put 17 invoices out.
        ==> .claude/rules/billing.md <==
        Show money with its currency.
    """
    statements = run.comparison.statements
    duplicates = {link.second for link in run.comparison.links if link.kind == DUPLICATE}
    doubts = {(link.first, link.second): link.doubt for link in run.comparison.links}
    partners = _partners(run)
    for position, others in partners.items():
        first = min(others)
        if position in duplicates or position <= first:
            continue
        rest = sorted((others | partners[first]) - {first, position})
        other_homes = [statements[other] for other in rest]
        finding = _reworded(run, statements[first], statements[position], other_homes)
        yield finding._replace(doubt=doubts[first, position])


def _partners(run: Run) -> dict[int, set[int]]:
    """For each statement's position, the positions of those that say the same."""
    statements = run.comparison.statements
    partners: dict[int, set[int]] = {}
    for link in run.comparison.links:
        if link.kind not in (SAME, DUPLICATE):
            continue
        one = statements[link.first]
        other = statements[link.second]
        # Rules for different files need to be very close to be one rule.
        if link.exact or run.scopes.overlap(one.scope, other.scope):
            partners.setdefault(link.first, set()).add(link.second)
            partners.setdefault(link.second, set()).add(link.first)
    return partners


def _reworded(run: Run, kept: Statement, spare: Statement, others: list[Statement]) -> Finding:
    message = f"this says the same as {kept.where}"
    remedy = keep_one_remedy(kept, spare, run.scopes)
    if kept.wording != spare.wording:
        remedy += ", after moving over anything that it adds"
    finding = spare.finding("similar-rule", WARNING, message, remedy, related_homes(kept, others))
    return finding._replace(other_keys=tuple(home.wording for home in (kept, *others)))
