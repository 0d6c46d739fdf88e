from collections.abc import Iterator

from scarlog.lint.compare.homes import keep, other_homes
from scarlog.lint.compare.result import DUPLICATE, SAME
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.findings import WARNING, Finding


@check("similar-rule", WARNING)
def similar_rule(run: Run) -> Iterator[Finding]:
    """The same rule reworded.

    Two wordings of one rule cost context twice, and sooner or later only one of them is updated. YAML rules and
    hand-written instruction files are compared by what they ask for and forbid. `check --semantic` also finds
    rewordings that share few words.

    Bad:
        ==> CLAUDE.md <==
        - Never store money as a float, always store integer cents, because rounding put 17 invoices out.
        ==> .claude/rules/billing.md <==
        Money is stored in integer cents. Do not use floats.

    Good:
        ==> CLAUDE.md <==
        - Never store money as a float, always store integer cents, because rounding put 17 invoices out.
        ==> .claude/rules/billing.md <==
        Show money with its currency.
    """
    statements, links = run.comparison.statements, run.comparison.links
    duplicates = {link.second for link in links if link.kind == DUPLICATE}
    partners: dict[int, set[int]] = {}
    for link in links:
        one, other = statements[link.first], statements[link.second]
        # Rules for different files need to be very close to be one rule.
        if link.kind in (SAME, DUPLICATE) and (
            link.exact or run.scopes.overlap(one.scope, other.scope)
        ):
            partners.setdefault(link.first, set()).add(link.second)
            partners.setdefault(link.second, set()).add(link.first)
    for position, others in partners.items():
        if position not in duplicates and (first := min(others)) < position:
            kept, spare = statements[first], statements[position]
            rest = [
                statements[n]
                for n in sorted(others | partners[first])
                if n not in (first, position)
            ]
            message = f"this says the same as {kept.where}"
            remedy = keep(kept, spare, run.scopes)
            if kept.wording != spare.wording:
                remedy += ", after moving over anything that it adds"
            finding = spare.finding(
                "similar-rule", WARNING, message, remedy, (kept.place(), *other_homes(rest))
            )
            yield finding._replace(other_keys=tuple(home.wording for home in (kept, *rest)))
