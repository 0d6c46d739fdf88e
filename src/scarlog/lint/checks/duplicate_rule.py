from collections.abc import Iterator

from scarlog.lint.compare.homes import keep_one_remedy, related_homes
from scarlog.lint.compare.result import DUPLICATE, SAME_NEVER
from scarlog.lint.compare.statements import statements_of, wording_of
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.spare_copies import is_spare
from scarlog.model.findings import ERROR, WARNING, WHOLE_FILE, Finding, Place, Removal

_NAME = "duplicate-rule"
FORBIDS_THE_SAME = "this forbids the same as"


@check(_NAME, "error or warning")
def duplicate_rule(run: Run) -> Iterator[Finding]:
    """One rule or id in two homes, ignoring case, spacing, punctuation and emphasis.

    A rule written twice drifts: one copy gets edited, and the agent is told both. A file that
    copies another gets one finding for the pair. Two rules that share only their "never" are a
    warning.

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
    yield from _repeated_statements(run)
    yield from _repeated_prohibitions(run)


def _repeated_ids(run: Run) -> Iterator[Finding]:
    homes: dict[str, Place] = {}
    for rule in run.project.rules:
        name = rule.id.casefold()
        if first := homes.get(name):
            yield Finding(
                _NAME,
                rule.path,
                rule.line,
                f"the id `{name}` is also at {first.path}:{first.line}",
                "rename or remove this rule",
                related=(first,),
                key=f"id {name}",
                span=rule.span,
            )
        elif name:
            homes[name] = Place(rule.path, rule.line, span=rule.span)


def _copied_files(run: Run) -> Iterator[Finding]:
    remedy = (
        "keep the text in one of them, "
        "and make the other a symbolic link to it or an `@` import of it"
    )
    for copy in run.comparison.copies:
        message = (
            f"{copy.path} repeats {copy.original}: "
            f"{copy.shared:,} of its {copy.total:,} statements are in both"
        )
        related = (Place(copy.original, 1, span=WHOLE_FILE),)
        key = "copy " + " ".join(sorted((copy.path, copy.original)))
        yield Finding(_NAME, copy.path, 1, message, remedy, ERROR, related, key, span=WHOLE_FILE)


def _copied_from_library(run: Run) -> Iterator[Finding]:
    """Copies of the library's rules that are not in force, which the comparison does not cover."""
    project = run.project
    in_library = project.layout.in_library
    in_force = {rule.id for rule in project.rules if rule.use or in_library(rule.path)}
    by_wording = {}
    for topic in project.library:
        for rule in topic.rules:
            if rule.id not in in_force:
                by_wording[wording_of(rule.sentence)] = rule
    if not by_wording:
        return
    for copy in statements_of(project):
        if copy.wording in by_wording and not in_library(copy.path):
            rule = by_wording[copy.wording]
            message = f"this rule is also in the library, at {rule.path}:{rule.line}"
            remedy = f"replace it with `- use: {rule.id}` in an area"
            yield copy.finding(_NAME, ERROR, message, remedy, (Place(rule.path, rule.line),))


def _repeated_statements(run: Run) -> Iterator[Finding]:
    statements = run.comparison.statements
    repeats: dict[int, list[int]] = {}
    for link in run.comparison.links:
        if link.kind == DUPLICATE:
            repeats.setdefault(link.first, []).append(link.second)
    for first, positions in repeats.items():
        kept = statements[first]
        message = f"this rule is also at {kept.where}"
        for position in positions:
            copy = statements[position]
            others = (statements[other] for other in positions if other != position)
            remedy = keep_one_remedy(kept, copy, run.scopes)
            finding = copy.finding(_NAME, ERROR, message, remedy, related_homes(kept, others))
            if is_spare(run, kept, copy):
                edit = Removal(copy.path, copy.span, f"a copy of the rule at {kept.where}")
                finding = finding.repaired_by(remedy, edit)
            yield finding


def _repeated_prohibitions(run: Run) -> Iterator[Finding]:
    statements = run.comparison.statements
    for link in run.comparison.links:
        if link.kind == SAME_NEVER:
            kept = statements[link.first]
            spare = statements[link.second]
            message = f"{FORBIDS_THE_SAME} {kept.where}"
            remedy = keep_one_remedy(kept, spare, run.scopes)
            remedy += ", after moving over anything that it adds"
            finding = spare.finding(_NAME, WARNING, message, remedy, related_homes(kept, ()))
            yield finding._replace(other_keys=(kept.wording,))
