from collections.abc import Iterable, Iterator
from itertools import islice

from scarlog.base.text import did_you_mean, listing
from scarlog.lint.orders import is_order, missing_clauses
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.field_text import is_placeholder
from scarlog.model.defects import Defect
from scarlog.model.fields import Value, texts_of
from scarlog.model.findings import ERROR, WHOLE_FILE, Finding, Span
from scarlog.render.blocked import unknown_facts
from scarlog.store.following.citations import with_files_followed
from scarlog.store.instructions.loading import InstructionFile

_MAX_CANDIDATES = 2000  # ids that are searched for a near spelling


@check("rule-form", ERROR)
def rule_form(run: Run) -> Iterator[Finding]:
    """A rule, in YAML or hand-written, without never, always and because.

    A bare "never" leaves an agent to guess what to do instead, and a rule without a reason cannot
    be applied to a new case or retired. A hand-written rule is a list item that gives an order with
    never, always, must, do not or don't. Before `scarlog init`, these are warnings.

    Bad:
        ==> CLAUDE.md <==
        - Never store money as a float.

    Good:
        ==> CLAUDE.md <==
        - Never store money as a float, always store integer cents,
          because rounding put 17 invoices out.
    """
    severity = run.error_once_adopted
    for fault in run.faults("rule-form"):
        yield fault._replace(severity=severity) if fault.severity == ERROR else fault
    for file in run.project.instructions.files:
        if file.is_prose:
            yield from _incomplete_orders(file, severity)


def _incomplete_orders(file: InstructionFile, severity: str) -> Iterator[Finding]:
    for passage in file.document.passages:
        if passage.kind != "item" or not is_order(passage.text):
            continue
        if missing := [f"`{name}`" for name in missing_clauses(passage.text)]:
            yield Finding(
                "rule-form",
                file.path,
                passage.line,
                f"the rule has no {listing(missing, 'or')}",
                'write "Never X, always Y, because Z", or run `scarlog rule add --replace`',
                severity,
                key=passage.text,
                span=(passage.line, passage.end),
            )


@check("rule-case", ERROR)
def rule_case(run: Run) -> Iterator[Finding]:
    """A YAML rule with no real case, or a reference to an id or a fact that does not exist.

    Rules that no real event taught are how instruction files swell. Cite the entry under `defects`,
    or say what happened under `case`. An entry's `broke` may name a rule that has since been
    retired or renamed.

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
    files = {(fact.path, fact.line): fact.file for fact in project.facts.values() if fact.file}
    yield from with_files_followed(project, run.faults("rule-case"), files)
    yield from unknown_facts(project)
    for rule in project.rules:
        if project.layout.in_library(rule.path) or (rule.use and not rule.never):
            continue  # library-scope and the reader report what is wrong with these
        if not rule.defects and not _is_real_case(rule.case):
            message = f"the rule `{rule.id}` has no real case"
            remedy = "add `defects: [ID]`, or `case:` with a sentence on what happened"
            yield Finding(
                "rule-case", rule.path, rule.line, message, remedy, key=message, span=rule.span
            )
        for value in rule.defects:
            if value.text not in project.entry_ids:
                yield _unknown_id("defect", value, rule.path, rule.span, project.entry_ids)
    yield from _unknown_broken_rules(run)


def _is_real_case(case: str) -> bool:
    return case.lower() not in ("", "none", "null") and not is_placeholder(case)


def _unknown_broken_rules(run: Run) -> Iterator[Finding]:
    project = run.project
    if len(project.own_areas) != len(project.area_paths):
        return  # an area that cannot be read may well hold the rule
    for defect in project.defects:
        for value in defect.broke:
            if run.rule_ids.has_existed(value.text):
                continue
            # A shallow clone cannot tell a retired rule from a misspelt one.
            if run.rule_ids.history_is_whole or value.text not in _broke_before(run, defect):
                yield _unknown_id("rule", value, defect.path, WHOLE_FILE, run.rule_ids.in_use)


def _broke_before(run: Run, defect: Defect) -> tuple[str, ...]:
    earlier = run.entry_before(defect.id)
    return texts_of(earlier.broke) if earlier else ()


def _unknown_id(kind: str, value: Value, path: str, span: Span, known: Iterable[str]) -> Finding:
    message = f"there is no {kind} `{value.text}`"
    candidates = islice(known, _MAX_CANDIDATES)
    remedy = did_you_mean(value.text, candidates, f"give the id of a {kind} in this repository")
    key = f"{path}: {message}"
    return Finding("rule-case", path, value.line, message, remedy, key=key, span=span)
