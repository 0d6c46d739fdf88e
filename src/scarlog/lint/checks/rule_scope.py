from collections.abc import Iterator

from scarlog.base.text import listing
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.globs import Globs
from scarlog.model.defects import Defect
from scarlog.model.fields import Value
from scarlog.model.findings import WARNING, Finding, Place
from scarlog.model.rules import Rule
from scarlog.store.following.places import followed
from scarlog.store.project import Project

_FILES_SHOWN = 3


@check("rule-scope", WARNING)
def rule_scope(run: Run) -> Iterator[Finding]:
    """A rule that does not load for the file where its own bug was.

    The next agent to edit that file never sees the rule. Of each entry that a rule cites, one file
    has to be in the area's `paths`. Files that are gone do not count.

    Bad:
        ==> defects/invoice-total.yaml <==
        where: src/total.py:1
        ==> rules/billing.yaml <==
        paths: ["tests/**"]
        rules:
          - {id: one-sum, never: add up a total twice, always: call invoice_total(),
             because: two sums differed, defects: [invoice-total]}

    Good:
        ==> defects/invoice-total.yaml <==
        where: src/total.py:1
        ==> rules/billing.yaml <==
        paths: ["src/**"]
        rules:
          - {id: one-sum, never: add up a total twice, always: call invoice_total(),
             because: two sums differed, defects: [invoice-total]}
    """
    project = run.project
    by_id = {defect.id: defect for defect in project.defects}
    for area in project.areas:
        scope = Globs(area.globs)
        if scope.unscoped:
            continue
        for rule in area.rules:
            for cited in rule.defects:
                defect = by_id.get(cited.text)
                if defect and (files := _missed_files(project, scope, defect)):
                    yield _out_of_scope(rule, cited, defect, files)


def _missed_files(project: Project, scope: Globs, defect: Defect) -> list[str]:
    """The entry's files and folders, if the scope has none of them."""
    snapshot = project.snapshot
    typed_files = defect.files
    if any(path in snapshot and scope.matches(path) for path in typed_files):  # the usual case
        return []
    current = followed(project, defect)
    missed = []
    for path in typed_files if current is defect else current.files:
        real = snapshot.find(path)
        files = {path, real} if real else snapshot.under(path)
        if any(map(scope.matches, files)):
            return []
        if files:
            missed.append(path)
    return missed


def _out_of_scope(rule: Rule, cited: Value, defect: Defect, files: list[str]) -> Finding:
    names = listing(files[:_FILES_SHOWN], "or")
    return Finding(
        "rule-scope",
        rule.path,
        cited.line,
        f"the rule `{rule.id}` does not load for {names}, where its bug was",
        "widen the area's `paths`, or move the rule to an area that covers that file",
        WARNING,
        related=(Place(defect.path, defect.lines.get("where", 1), "the bug"),),
        key=f"{rule.id}: {defect.id}",
        span=rule.span,
    )
