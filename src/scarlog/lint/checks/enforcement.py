from collections.abc import Iterator

from scarlog.base.text import plural, shorten
from scarlog.base.timed_regex import TooSlow
from scarlog.credentials.scan import redact
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.guards import COMMAND, EDIT, Guard, judge_change, judge_command
from scarlog.matching.line_changes import compare_lines
from scarlog.model.fields import Value
from scarlog.model.findings import ERROR, WARNING, Finding, Place
from scarlog.model.rules import Enforced
from scarlog.shell.command_line import CommandLine
from scarlog.shell.parser import parse

_EXAMPLE = "enforce-example"
_BREACHES_SHOWN = 5


@check(_EXAMPLE, ERROR)
def enforce_example(run: Run) -> Iterator[Finding]:
    """An example under `blocks` or `allows` that its `enforce` gets wrong.

    A pattern that matches nothing protects nothing, and one that matches too much stops honest
    work. The examples are its tests: lines of code for `content`, command lines for `command`, and
    paths for `edit`.

    Bad:
        ==> rules/git.yaml <==
        rules:
          - id: no-force-push
            never: force-push
            always: push with --force-with-lease
            because: a colleague's commits were lost
            case: the release of 2 November
            enforce:
              - command: 'git push.*--force'
                allows: ["git push --force-with-lease"]

    Good:
        ==> rules/git.yaml <==
        rules:
          - id: no-force-push
            never: force-push
            always: push with --force-with-lease
            because: a colleague's commits were lost
            case: the release of 2 November
            enforce:
              - command: 'git push.*--force(?!-)'
                blocks: ["make test && git push --force"]
                allows: ["git push --force-with-lease"]
    """
    for enforced in run.project.enforced:
        yield from _wrong_examples(enforced)


def _wrong_examples(enforced: Enforced) -> Iterator[Finding]:
    rule, item, guard = enforced
    span = rule.span if item.path == rule.path else None

    def wrong(example: Value, verb: str, field: str) -> Finding:
        shown = shorten(redact(example.text))
        message = f"the rule `{rule.id}` {verb} `{shown}`, which is under `{field}`"
        remedy = f"correct the `{item.kind}` pattern on line {item.line}, or the example"
        return Finding(_EXAMPLE, item.path, example.line, message, remedy, key=message, span=span)

    try:
        for example in item.blocks:
            if not _forbids(guard, example.text):
                yield wrong(example, "does not block", "blocks")
        for example in item.allows:
            if _forbids(guard, example.text):
                yield wrong(example, "blocks", "allows")
    except TooSlow as error:
        yield Finding(_EXAMPLE, item.path, item.line, error.message, error.remedy, span=span)


def _forbids(guard: Guard, example: str) -> bool:
    """An example tests the pattern, so a waiver in it changes nothing."""
    if guard.kind == EDIT:
        return guard.covers(example.strip().removeprefix("./"))
    if guard.kind == COMMAND:
        verdict = judge_command(guard, CommandLine(example, parse(example)))
    else:
        verdict = judge_change(guard, compare_lines([], example.split("\n")))
    return bool(verdict.broken or verdict.waived)


@check("needs-enforcement", WARNING)
def needs_enforcement(run: Run) -> Iterator[Finding]:
    """A rule that two entries name under `broke`, and that no program checks.

    A rule that was read and broken twice will be broken again. Give it an `enforce`. If a test or
    another linter checks it, waive this warning and name that program.

    Bad:
        ==> rules/billing.yaml <==
        rules:
          - {id: cents, never: use floats for money, always: use cents,
             because: totals drift, case: November}
        ==> defects/refund.yaml <==
        broke: [cents]
        ==> defects/discount.yaml <==
        broke: [cents]

    Good:
        ==> rules/billing.yaml <==
        rules:
          - {id: cents, never: use floats for money, always: use cents,
             because: totals drift, case: November,
             enforce: [{content: 'float\\(.*price'}]}
        ==> defects/refund.yaml <==
        broke: [cents]
        ==> defects/discount.yaml <==
        broke: [cents]
    """
    breaches: dict[str, dict[str, Place]] = {}  # by the rule's id and the entry's path
    for defect in run.project.defects:
        for rule_id in defect.broke:
            place = Place(defect.path, rule_id.line, "broke it")
            breaches.setdefault(run.rule_ids.now(rule_id.text), {})[defect.path] = place
    for rule in run.project.rules:
        places = breaches.get(rule.id, {})
        if len(places) < 2 or rule.enforce:
            continue
        times = plural(len(places), "time")
        yield Finding(
            "needs-enforcement",
            rule.path,
            rule.line,
            f"the rule `{rule.id}` was broken {times}, and no program checks it",
            "give it an `enforce` with a `content` or `command` regex, or `edit` globs",
            WARNING,
            related=tuple(places.values())[:_BREACHES_SHOWN],
            key=rule.id,
            span=rule.span,
        )
