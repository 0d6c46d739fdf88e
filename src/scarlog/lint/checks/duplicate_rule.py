from collections.abc import Iterator

from scarlog.lint.compare.homes import keep, other_homes
from scarlog.lint.compare.result import DUPLICATE
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.findings import ERROR, WHOLE_FILE, Finding, Place

_NAME = "duplicate-rule"


@check(_NAME, ERROR)
def duplicate_rule(run: Run) -> Iterator[Finding]:
    """One rule or id in two homes, ignoring case, spacing, punctuation and emphasis.

    A rule written twice drifts: one copy gets edited, and the agent is told both. A file that copies another gets
    one finding for the pair.

    Bad:
        ==> CLAUDE.md <==
        - Never log a card number, always log its last four digits, because logs are shared.
        ==> .claude/rules/logging.md <==
        - **Never** log a card number; **always** log its last four digits, because logs are shared.

    Good:
        ==> CLAUDE.md <==
        - Never log a card number, always log its last four digits, because logs are shared.
    """
    yield from _repeated_ids(run)
    yield from _copied_files(run)
    yield from _copied_from_library(run)
    statements = run.comparison.statements
    copies: dict[int, list[int]] = {}
    for link in run.comparison.links:
        if link.kind == DUPLICATE:
            copies.setdefault(link.first, []).append(link.second)
    for first, others in copies.items():
        for position in others:
            kept, copy = statements[first], statements[position]
            related = (kept.place(), *other_homes(statements[n] for n in others if n != position))
            message, remedy = f"this rule is also at {kept.where}", keep(kept, copy, run.scopes)
            yield copy.finding(_NAME, ERROR, message, remedy, related)


def _repeated_ids(run: Run) -> Iterator[Finding]:
    homes: dict[str, Place] = {}
    for rule in run.project.rules:
        name = rule.id.casefold()
        if first := homes.get(name):
            message, remedy = (
                f"the id `{name}` is also at {first.path}:{first.line}",
                "rename or remove this rule",
            )
            yield Finding(
                _NAME,
                rule.path,
                rule.line,
                message,
                remedy,
                ERROR,
                (first,),
                f"id {name}",
                span=rule.span,
            )
        elif name:
            homes[name] = Place(rule.path, rule.line, span=rule.span)


def _copied_from_library(run: Run) -> Iterator[Finding]:
    """The comparison covers the rules in force. The library's others have their home too."""
    project = run.project
    in_force = {
        rule.id for rule in project.rules if rule.use or project.layout.in_library(rule.path)
    }
    if others := [
        rule for topic in project.library for rule in topic.rules if rule.id not in in_force
    ]:
        from scarlog.lint.compare.statements import statements_of, wording_of

        homes = {wording_of(rule.sentence): rule for rule in others}
        for copy in statements_of(project):
            if (rule := homes.get(copy.wording)) and not project.layout.in_library(copy.path):
                message = f"this rule is also in the library, at {rule.path}:{rule.line}"
                remedy, related = (
                    f"replace it with `- use: {rule.id}` in an area",
                    (Place(rule.path, rule.line),),
                )
                yield copy.finding(_NAME, ERROR, message, remedy, related)


def _copied_files(run: Run) -> Iterator[Finding]:
    for copy, original, shared, total, _ in run.comparison.copies:
        message = f"{copy} repeats {original}: {shared:,} of its {total:,} statements are in both"
        remedy = "keep the text in one of them, and make the other a symbolic link to it or an `@` import of it"
        related = (Place(original, 1, span=WHOLE_FILE),)
        key = "copy " + " ".join(sorted((copy, original)))
        yield Finding(_NAME, copy, 1, message, remedy, ERROR, related, key, span=WHOLE_FILE)
