from collections.abc import Iterator

from scarlog.base.text import did_you_mean, listing
from scarlog.lint.orders import hand_written_rules, missing_clauses
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.field_text import is_placeholder
from scarlog.model.fields import Value
from scarlog.model.findings import ERROR, WHOLE_FILE, Finding, Span
from scarlog.render.blocked import unknown_facts


@check("rule-form", ERROR)
def rule_form(run: Run) -> Iterator[Finding]:
    """A rule, in YAML or hand-written, without never, always and because.

    A bare "never" leaves an agent to guess what to do instead, and a rule without a reason cannot be applied to a
    new case or retired. A hand-written rule is a list item that gives an order with never, always, must, do not or
    don't. Before `scarlog init`, these are warnings.

    Bad:
        ==> CLAUDE.md <==
        - Never store money as a float.

    Good:
        ==> CLAUDE.md <==
        - Never store money as a float, always store integer cents, because rounding put 17 invoices out.
    """
    severity = run.error_once_adopted
    for fault in run.faults("rule-form"):
        yield fault._replace(severity=severity) if fault.severity == ERROR else fault
    remedy = 'write "Never X, always Y, because Z", or replace it with `scarlog rule add`'
    for order in hand_written_rules(run.project):
        if missing := missing_clauses(order.text):
            message = f"the rule has no {listing([f'`{name}`' for name in missing], 'or')}"
            line = order.span[0]
            yield Finding(
                "rule-form",
                order.path,
                line,
                message,
                remedy,
                severity,
                key=order.text,
                span=order.span,
            )


@check("rule-case", ERROR)
def rule_case(run: Run) -> Iterator[Finding]:
    """A YAML rule with no real case, or a reference to an id or a fact that does not exist.

    Rules that no real event taught are how instruction files swell. Cite the entry under `defects`, or say what
    happened under `case`.

    Bad:
        ==> rules/billing.yaml <==
        rules:
          - id: money-in-cents
            never: store money as a float
            always: store integer cents
            because: rounding adds up

    Good:
        ==> rules/billing.yaml <==
        rules:
          - id: money-in-cents
            never: store money as a float
            always: store integer cents
            because: rounding adds up
            case: 17 of November's 36 invoices were a cent out
    """
    project = run.project
    yield from run.faults("rule-case")
    yield from unknown_facts(project)
    for rule in project.rules:
        if project.layout.in_library(rule.path) or (rule.use and not rule.never):
            continue  # library-scope and the reader report what is wrong with these
        if not rule.defects and (
            not rule.case or is_placeholder(rule.case) or rule.case.lower() in ("none", "null")
        ):
            message = f"the rule `{rule.id}` has no real case"
            remedy = "add `defects: [ID]`, or `case:` with a sentence on what happened"
            yield Finding(
                "rule-case", rule.path, rule.line, message, remedy, key=message, span=rule.span
            )
        for value in rule.defects:
            if value.text not in project.entry_ids:
                yield _no_such("defect", value, rule.path, rule.span, list(project.entry_ids))
    # An area that cannot be read may well hold the rule.
    rule_ids = {rule.id for area in project.areas + project.library for rule in area.rules}
    for defect in project.defects if len(project.own_areas) == len(project.area_paths) else ():
        for value in defect.broke:
            if value.text not in rule_ids:
                yield _no_such("rule", value, defect.path, WHOLE_FILE, list(rule_ids))


def _no_such(kind: str, value: Value, path: str, span: Span, known: list[str]) -> Finding:
    message = f"there is no {kind} `{value.text}`"
    remedy = did_you_mean(value.text, known[:2000], f"give the id of a {kind} in this repository")
    return Finding(
        "rule-case", path, value.line, message, remedy, key=f"{path}: {message}", span=span
    )
