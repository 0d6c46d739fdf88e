from collections.abc import Iterator

from scarlog.base.text import listing, plural, shorten
from scarlog.base.timed_regex import TooSlow
from scarlog.credentials.scan import redact
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.guards import AST, Guard
from scarlog.model.defects import Defect
from scarlog.model.fields import Value
from scarlog.model.findings import ERROR, WARNING, Finding, Place
from scarlog.model.rules import Enforced
from scarlog.store.project import Project
from scarlog.store.relapses import Relapses
from scarlog.syntax.patterns import HOW_TO_WRITE, has_ast_grep, is_pattern_in, language_of

_EXAMPLE = "enforce-example"
_BREACHES_SHOWN = 5


@check(_EXAMPLE, ERROR)
def enforce_example(run: Run) -> Iterator[Finding]:
    """An example under `blocks` or `allows` that its `enforce` gets wrong.

    A pattern that matches nothing protects nothing, and one that matches too much stops honest
    work. The examples are its tests: code for `content` and `ast`, command lines for `command`, and
    paths for `edit`. An `ast` pattern also has to be one in the language of a file that it covers.

    Bad:
        ==> rules/git.yaml <==
        rules:
          - id: no-force-push
            never: force-push
            always: push with --force-with-lease
            because: a colleague's commits were lost
            case: the release of 2 November
            enforce:
              - command: 'git push.* (--force|-f)'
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
              - command: 'git push.* (--force(?!-)|-[a-z]*f|\\+\\S)'
                blocks: ["make test && git push --force", "git push -uf", "git push origin +main"]
                allows: ["git push --force-with-lease", "git push --follow-tags origin fix-f"]
    """
    for enforced in run.project.enforced:
        if enforced.guard.kind != AST:
            yield from _wrong_examples(enforced, [""])
        elif has_ast_grep():  # `rule-broken` says so where it is missing
            yield from _wrong_syntax(run.project, enforced)


def _wrong_syntax(project: Project, enforced: Enforced) -> Iterator[Finding]:
    rule, item, guard = enforced
    samples = _file_of_each_language(project, guard)
    usable = [path for name, path in samples.items() if is_pattern_in(guard.pattern, name)]
    if usable:
        yield from _wrong_examples(enforced, usable)
        return
    message = f"the rule `{rule.id}` guards nothing: "
    if samples:
        message += f"its `ast` is no pattern in {listing(sorted(samples), 'or')}"
        yield Finding(_EXAMPLE, item.path, item.line, message, HOW_TO_WRITE)
    elif item.path == rule.path:  # a library's rule may be for a language that is not used here
        message += "ast-grep reads none of the files that it covers"
        remedy = "correct the area's `paths`, or use `content`"
        yield Finding(_EXAMPLE, item.path, item.line, message, remedy, WARNING)


def _file_of_each_language(project: Project, guard: Guard) -> dict[str, str]:
    samples: dict[str, str] = {}
    for path in project.snapshot.paths:
        language = language_of(path)
        if language and language not in samples and guard.covers(path):
            samples[language] = path
    return samples


def _wrong_examples(enforced: Enforced, paths: list[str]) -> Iterator[Finding]:
    """`paths` give the languages in which to read an example."""
    from scarlog.matching.examples import forbids  # it brings the shell's parser

    rule, item, guard = enforced
    span = rule.span if item.path == rule.path else None

    def is_blocked(example: Value) -> bool:
        return any(forbids(guard, example.text, path) for path in paths)

    def wrong(example: Value, verb: str, field: str) -> Finding:
        shown = shorten(redact(example.text))
        message = f"the rule `{rule.id}` {verb} `{shown}`, which is under `{field}`"
        remedy = f"correct the `{item.kind}` pattern on line {item.line}, or the example"
        return Finding(_EXAMPLE, item.path, example.line, message, remedy, key=message, span=span)

    try:
        for example in item.blocks:
            if not is_blocked(example):
                yield wrong(example, "does not block", "blocks")
        for example in item.allows:
            if is_blocked(example):
                yield wrong(example, "blocks", "allows")
    except TooSlow as error:
        yield Finding(_EXAMPLE, item.path, item.line, error.message, error.remedy, span=span)


@check("needs-enforcement", WARNING)
def needs_enforcement(run: Run) -> Iterator[Finding]:
    """A rule that did not stop two repeats, and that no program checks.

    A repeat is an entry that names the rule under `broke`. So is one that the rule does not cite,
    that has the mechanism of an entry that it does cite, that lies in its paths, and that is not
    older than the rule.

    A rule that was read and broken twice will be broken again. Run `scarlog rule enforce`. If a
    test or another linter checks it, waive this warning and name that program.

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
    for rule, defects in Relapses(run.project).by_rule():
        if len(defects) < 2 or rule.enforce:
            continue
        times = plural(len(defects), "time")
        yield Finding(
            "needs-enforcement",
            rule.path,
            rule.line,
            f"the rule `{rule.id}` was broken {times}, and no program checks it",
            f"run `scarlog rule enforce {rule.id}`, which proposes a guard",
            WARNING,
            related=tuple(map(_place_of_breach, defects[:_BREACHES_SHOWN])),
            key=rule.id,
            span=rule.span,
        )


def _place_of_breach(defect: Defect) -> Place:
    line = defect.broke[0].line if defect.broke else defect.lines.get("mechanism", 1)
    return Place(defect.path, line, "broke it")
