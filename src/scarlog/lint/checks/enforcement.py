from collections.abc import Iterator

from scarlog.base.text import plural, shorten
from scarlog.base.timed_regex import TooSlow
from scarlog.credentials.scan import redact
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.guards import COMMAND, EDIT, Guard, judge_change, judge_command
from scarlog.matching.line_changes import compare_lines
from scarlog.model.findings import ERROR, WARNING, Finding, Place
from scarlog.shell.command_line import CommandLine
from scarlog.shell.parser import parse


@check("enforce-example", ERROR)
def enforce_example(run: Run) -> Iterator[Finding]:
    """An example under `blocks` or `allows` that its `enforce` gets wrong.

    A pattern that matches nothing protects nothing, and one that matches too much stops honest work. The examples
    are its tests: lines of code for `content`, command lines for `command`, and paths for `edit`.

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
    for rule, item, guard in run.project.enforced:
        span = rule.span if item.path == rule.path else None
        for example, wanted in [
            *((value, True) for value in item.blocks),
            *((value, False) for value in item.allows),
        ]:
            try:
                if _forbids(guard, example.text) == wanted:
                    continue
            except TooSlow as error:
                yield Finding(
                    "enforce-example", item.path, item.line, error.message, error.remedy, span=span
                )
                break
            verb, listed = ("does not block", "blocks") if wanted else ("blocks", "allows")
            message = f"the rule `{rule.id}` {verb} `{shorten(redact(example.text))}`, which is under `{listed}`"
            remedy = f"correct the `{item.kind}` pattern on line {item.line}, or the example"
            yield Finding(
                "enforce-example", item.path, example.line, message, remedy, key=message, span=span
            )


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

    A rule that was read and broken twice will be broken again. Give it an `enforce`. If a test or another linter
    checks it, waive this warning and name that program.

    Bad:
        ==> rules/billing.yaml <==
        rules:
          - {id: cents, never: use floats for money, always: use cents, because: totals drift, case: November}
        ==> defects/refund.yaml <==
        broke: [cents]
        ==> defects/discount.yaml <==
        broke: [cents]

    Good:
        ==> rules/billing.yaml <==
        rules:
          - {id: cents, never: use floats for money, always: use cents, because: totals drift, case: November,
             enforce: [{content: 'float\\(.*price'}]}
        ==> defects/refund.yaml <==
        broke: [cents]
        ==> defects/discount.yaml <==
        broke: [cents]
    """
    breaches: dict[str, dict[str, Place]] = {}
    for defect in run.project.defects:
        for value in defect.broke:
            breaches.setdefault(value.text, {})[defect.path] = Place(
                defect.path, value.line, "broke it"
            )
    for rule in run.project.rules:
        if len(places := breaches.get(rule.id, {})) > 1 and not rule.enforce:
            message = f"the rule `{rule.id}` was broken {plural(len(places), 'time')}, and no program checks it"
            remedy = "give it an `enforce` with a `content` or `command` regex, or `edit` globs"
            related = tuple(places.values())[:5]
            yield Finding(
                "needs-enforcement",
                rule.path,
                rule.line,
                message,
                remedy,
                WARNING,
                related,
                rule.id,
                span=rule.span,
            )
