from collections.abc import Iterator
from functools import cache, cached_property, lru_cache, partial

from scarlog.base.errors import Unreadable
from scarlog.base.timed_regex import TooSlow
from scarlog.lint.added_lines import AddedLines
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.waivers import exceptions, failed_exception
from scarlog.matching.globs import Globs, PathIndex
from scarlog.matching.guards import CHECK, quotes_rules, waived
from scarlog.matching.waivers import waiver_in
from scarlog.model.findings import ERROR, WARNING, Finding, Place
from scarlog.model.records import Area, Enforce, Rule
from scarlog.store.records.facts import substitute
from scarlog.vcs.commit_hooks import message_will_be_checked
from scarlog.vcs.history import merge_sides
from scarlog.vcs.patch import text_lines
from scarlog.vcs.snapshot import Snapshot, at_revision

_MOST_IN_A_FILE = 1000  # findings; a data file can match on a million lines
_IF_IT_IS_DATA = 'if it is data or generated code, leave it out of the area, as in `paths: ["src/**/*", "!*.csv"]`'


@check(CHECK, ERROR, reads_commits=True)
def rule_broken(run: Run) -> Iterator[Finding]:
    """A change that a rule's `enforce` forbids.

    `content` is matched against the lines that the change adds in the area's paths, and `edit` against the files
    that it adds, changes or removes. Code that was there before is left alone. To allow one line, give it the
    comment `scarlog: ignore RULE-ID: why`; to allow a commit, end its message with `Rule-Exception: RULE-ID: why`.

    Bad:
        ==> rules/billing.yaml <==
        rules:
          - id: money-in-cents
            never: store money as a float
            always: store integer cents
            because: rounding put 17 of 36 invoices out
            case: the November invoices
            enforce:
              - content: 'float\\(.*price'
        ==> src/total.py <==
        total = float(price)

    Good:
        ==> rules/billing.yaml <==
        rules:
          - id: money-in-cents
            never: store money as a float
            always: store integer cents
            because: rounding put 17 of 36 invoices out
            case: the November invoices
            enforce:
              - content: 'float\\(.*price'
        ==> src/total.py <==
        total = to_cents(price)
    """
    items = [
        (area, rule, item) for area, rule, item in run.project.enforced if item.kind != "command"
    ]
    change = run.change
    # pre-commit runs before there is a message, which may hold an exception. commit-msg then judges.
    if not items or (
        change.is_staged and not change.commits and message_will_be_checked(change.repo)
    ):
        return
    judge = _Judge(run)
    # The commit that is being made has no id yet, and its exceptions cover the whole change.
    excepted = {name for commit in change.commits if not commit.id for name in exceptions(commit)}
    for area, rule, item in items:
        if rule.id in excepted:
            continue
        try:
            yield from (
                judge.edits(rule, item) if item.kind == "edit" else judge.contents(area, rule, item)
            )
        except TooSlow as error:
            message = f"the rule `{rule.id}` was not enforced: {error.message}"
            yield Finding(CHECK, item.path, item.line, message, error.remedy)
    for path, fault in judge.added.unread.items():
        yield Finding(
            CHECK,
            path,
            1,
            f"this file's lines were not searched: {fault.message}",
            _IF_IT_IS_DATA,
            WARNING,
        )


class _Judge:
    def __init__(self, run: Run) -> None:
        self._run, self._change = run, run.change
        self._index = PathIndex(list(run.change.paths))
        self._spellings: dict[str, list[str]] = {}
        for path in run.change.paths:
            self._spellings.setdefault(path.lower(), []).append(path)
        self._scopes: dict[tuple[str, ...], list[str]] = {}
        self._revisions: dict[str, Snapshot] = {}
        self._failed_exception = cache(partial(failed_exception, run.change.commits))
        self.added = AddedLines(run.change)
        self._recently_added = lru_cache(maxsize=1)(self.added.of)  # findings come file by file

    def edits(self, rule: Rule, item: Enforce) -> Iterator[Finding]:
        after = self._change.after
        for path in self._matching(item.patterns):
            accepted = self._accepted(rule, path)
            if any(other.entries.get(path) == after.entries.get(path) for other in accepted):
                continue
            if not waived(rule.id, list(self.added.of(path).values())):
                yield self._finding(rule, item, path, 1, "changing this file")

    def contents(self, area: Area, rule: Rule, item: Enforce) -> Iterator[Finding]:
        prefix = self._run.project.layout.prefix
        paths = [path for path in self._matching(area.globs) if not quotes_rules(prefix, path)]
        if not paths:
            return
        found, too_long = self.added.matching(item.patterns[0], paths)
        by_file: dict[str, dict[int, str]] = {}
        for path, number, text in found:
            by_file.setdefault(path, {})[number] = text
        for path, lines in by_file.items():
            known = {
                line for snapshot in self._accepted(rule, path) for line in _lines(snapshot, path)
            }
            allowed = waived(rule.id, _lines(self._change.after, path))
            numbers = [
                number
                for number, text in lines.items()
                if number not in allowed and text not in known
            ]
            yield from (
                self._finding(rule, item, path, number, "this line")
                for number in numbers[:_MOST_IN_A_FILE]
            )
        for path in [path for path in too_long if not self._accepted(rule, path)]:
            message = f"the rule `{rule.id}` was not enforced on this file's long lines: its regex takes too long there"
            yield Finding(CHECK, path, 1, message, _IF_IT_IS_DATA, WARNING)

    def _matching(self, globs: tuple[str, ...]) -> list[str]:
        if globs not in self._scopes:
            scope = Globs(globs)
            names = self._spellings if scope.unscoped else self._index.select(scope)
            self._scopes[globs] = sorted(path for name in names for path in self._spellings[name])
        return self._scopes[globs]

    def _accepted(self, rule: Rule, path: str) -> list[Snapshot]:
        """States of the file that were allowed already: by an exception, or on the branch that is being merged."""
        excepting = [
            c.id
            for c in self._change.commits
            if rule.id in exceptions(c) and (path in c.paths or c.is_merge)
        ]
        for commit in {*excepting, *self._merging} - self._revisions.keys():
            self._revisions[commit] = at_revision(self._change.repo, commit)
        return [self._revisions[commit] for commit in (*excepting, *self._merging)]

    @cached_property
    def _merging(self) -> list[str]:
        repo = self._change.repo
        return (
            [] if self._change.head else list(filter(None, map(repo.commit_id, merge_sides(repo))))
        )

    def _finding(self, rule: Rule, item: Enforce, path: str, line: int, what: str) -> Finding:
        message = f"{what} breaks the rule `{rule.id}`: {substitute(rule.sentence, self._run.project.facts)}"
        remedy = (
            f"follow the rule; for a true exception, add the comment `scarlog: ignore {rule.id}: <why>`, "
            f"or end the commit message with `Rule-Exception: {rule.id}: <why>`"
        )
        if fault := self._failed_exception(rule.id) or self._failed_waiver(rule, path, line):
            remedy = f"{fault}. Or follow the rule"
        severity = WARNING if item.action == "warn" else ERROR
        return Finding(
            CHECK, path, line, message, remedy, severity, (Place(rule.path, rule.line, "the rule"),)
        )

    def _failed_waiver(self, rule: Rule, path: str, line: int) -> str:
        added = self._recently_added(path)
        waivers = filter(None, (waiver_in(added.get(number, "")) for number in (line, line - 1)))
        lacks_reason = any(rule.id in names and not reason for names, reason in waivers)
        return f"`scarlog: ignore {rule.id}` needs a reason after a colon" if lacks_reason else ""


def _lines(snapshot: Snapshot, path: str) -> list[str]:
    try:
        return text_lines(snapshot, path)
    except Unreadable:
        return []
