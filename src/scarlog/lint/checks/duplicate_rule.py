import re
from collections.abc import Iterator

from scarlog.core.findings import ERROR, Finding, Place
from scarlog.core.text import normalise
from scarlog.lint.context import Run
from scarlog.lint.orders import hand_written_rules
from scarlog.lint.registry import check
from scarlog.store.facts import substitute
from scarlog.store.project import Project


@check("duplicate-rule", ERROR)
def duplicate_rule(run: Run) -> Iterator[Finding]:
    """One rule or id in two homes, ignoring case, spacing, punctuation and emphasis.

    A rule written twice drifts: one copy gets edited, and the agent is told both.

    Bad:
        ==> CLAUDE.md <==
        - Never log a card number, always log its last four digits, because logs are shared.
        ==> .claude/rules/logging.md <==
        - **Never** log a card number; **always** log its last four digits, because logs are shared.

    Good:
        ==> CLAUDE.md <==
        - Never log a card number, always log its last four digits, because logs are shared.
    """
    by_id: dict[str, list[Place]] = {}
    for rule in run.project.rules:
        if rule.id:
            by_id.setdefault(rule.id.casefold(), []).append(Place(rule.path, rule.line, span=rule.span))
    for rule_id, places in by_id.items():
        yield from _copies(places, f"the id `{rule_id}` is also at", "rename or remove this rule", f"id {rule_id}")
    for text, places in homes(run.project).items():
        yield from _copies(places, "this rule is also at", "keep that one, and remove this", text)


def rule_text(sentence: str) -> str:
    """What makes two rules the same. The same order with another reason is still that order."""
    return normalise(re.split(r"(?i)(?<=\S)\W+because\b", sentence, maxsplit=1)[0]).replace("do not", "dont")


def homes(project: Project) -> dict[str, list[Place]]:
    """Every place of each rule, the one to keep first."""
    found: dict[str, list[Place]] = {}
    for rule in project.rules:
        if rule.never and rule.always:
            text = rule_text(substitute(rule.sentence, project.facts))
            found.setdefault(text, []).append(Place(rule.path, rule.line, span=rule.span))
    for order in hand_written_rules(project):
        found.setdefault(rule_text(order.text), []).append(Place(order.path, order.span[0], span=order.span))
    return found


def _copies(places: list[Place], problem: str, remedy: str, key: str) -> Iterator[Finding]:
    first = places[0]
    for place in places[1:]:
        message = f"{problem} {first.path}:{first.line}"
        yield Finding("duplicate-rule", place.path, place.line, message, remedy, ERROR, (first,), key, span=place.span)
