from collections.abc import Iterator
from functools import cache, cached_property, partial
from itertools import chain

from scarlog.base.errors import Unreadable
from scarlog.base.timed_regex import TooSlow
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.lint.waivers import exceptions, failed_exception
from scarlog.matching.globs import Globs, PathIndex
from scarlog.matching.guards import AST, COMMAND, EDIT, RULE_BROKEN, WARN, Guard, judge_change
from scarlog.matching.line_changes import NO_CHANGE, LineChange, compare_lines
from scarlog.matching.waivers import waiver_in
from scarlog.model.findings import ERROR, WARNING, Finding, Place
from scarlog.model.rules import Enforced
from scarlog.store.cases import case_of
from scarlog.syntax.patterns import NoAstGrep, has_ast_grep
from scarlog.vcs.commit_hooks import message_will_be_checked
from scarlog.vcs.history import merge_sides
from scarlog.vcs.patch import readable_lines
from scarlog.vcs.snapshot import Snapshot, at_revision

_MAX_PER_FILE = 1000  # findings; a data file can match on a million lines
_DATA_REMEDY = (
    "if it is data or generated code, leave it out of the area, "
    'as in `paths: ["src/**/*", "!*.csv"]`'
)


@check(RULE_BROKEN, ERROR, reads_commits=True)
def rule_broken(run: Run) -> Iterator[Finding]:
    """A change that a rule's `enforce` forbids.

    `content` and `ast` are matched against the code that the change adds in the area's paths, and
    `edit` against the files that it adds, changes or removes. Code that was there before is left
    alone. To allow one line, give it the comment `scarlog: ignore RULE-ID: why`; to allow a commit,
    end its message with `Rule-Exception: RULE-ID: why`.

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
    change = run.change
    # The commit that is being made has no id yet, and its exceptions cover the whole change.
    excepted: set[str] = set()
    for commit in change.commits:
        if not commit.id:
            excepted |= exceptions(commit)
    enforced = []
    for item in run.project.enforced:
        if item.guard.kind != COMMAND and item.rule.id not in excepted:
            enforced.append(item)
    if not enforced:
        return
    # pre-commit runs before there is a message, which may hold an exception. So the commit-msg
    # hook judges instead.
    if change.is_staged and not change.commits and message_will_be_checked(change.repo):
        return
    by_syntax = [item for item in enforced if item.guard.kind == AST]
    if by_syntax and not has_ast_grep():
        yield from map(_not_checked, by_syntax)
        enforced = [item for item in enforced if item.guard.kind != AST]
    finder = _BreachFinder(run)
    for path, covering in sorted(_by_covered_path(enforced, change.paths).items()):
        yield from finder.findings(path, covering)


def _not_checked(enforced: Enforced) -> Finding:
    rule, item, _ = enforced
    error = NoAstGrep()
    message = f"the rule `{rule.id}` was not checked: {error.message}"
    return Finding(RULE_BROKEN, item.path, item.line, message, error.remedy, WARNING)


def _by_covered_path(enforced: list[Enforced], paths: set[str]) -> dict[str, list[Enforced]]:
    """The guards of one area share their globs, so each scope is looked up once."""
    index = PathIndex(list(paths))
    spellings: dict[str, list[str]] = {}  # the index gives paths in lower case
    for path in paths:
        spellings.setdefault(path.lower(), []).append(path)

    @cache
    def in_scope(globs: tuple[str, ...]) -> list[str]:
        scope = Globs(globs)
        names = spellings if scope.unscoped else index.select(scope)
        return list(chain.from_iterable(spellings[name] for name in names))

    by_path: dict[str, list[Enforced]] = {}
    for item in enforced:
        for path in filter(item.guard.covers, in_scope(item.guard.globs)):
            by_path.setdefault(path, []).append(item)
    return by_path


class _BreachFinder:
    def __init__(self, run: Run) -> None:
        change = run.change
        self._change = change
        self._project = run.project
        self._too_slow: set[Guard] = set()
        self._at_revision = cache(partial(at_revision, change.repo))
        self._failed_exception = cache(partial(failed_exception, change.commits))

    def findings(self, path: str, covering: list[Enforced]) -> Iterator[Finding]:
        try:
            lines = self._change.patch.change(path)
        except Unreadable as error:
            lines = NO_CHANGE
            if not _is_binary(self._change.repo.on_disk(path)):
                message = f"this file's lines were not searched: {error.message}"
                yield Finding(RULE_BROKEN, path, 1, message, _DATA_REMEDY, WARNING)
        for enforced in covering:
            if enforced.guard in self._too_slow:
                continue
            try:
                yield from self._breaches(enforced, path, lines)
            except TooSlow as error:
                self._too_slow.add(enforced.guard)
                message = f"the rule `{enforced.rule.id}` was not enforced: {error.message}"
                item = enforced.item
                yield Finding(RULE_BROKEN, item.path, item.line, message, error.remedy)

    def _breaches(self, enforced: Enforced, path: str, lines: LineChange) -> Iterator[Finding]:
        verdict = judge_change(enforced.guard, path, lines)
        if not verdict.broken and not verdict.skipped_long_lines:
            return
        accepted = self._accepted_states(enforced.rule.id, path)
        if enforced.guard.kind == EDIT:
            now = self._change.after.entries.get(path)
            if all(state.entries.get(path) != now for state in accepted):
                yield self._finding(enforced, path, 1, lines)
            return
        numbers = verdict.broken
        for state in accepted:
            numbers = _new_since(state, enforced.guard, path, lines, numbers)
        for number in numbers[:_MAX_PER_FILE]:
            yield self._finding(enforced, path, number, lines)
        if verdict.skipped_long_lines and not accepted:
            message = (
                f"the rule `{enforced.rule.id}` was not enforced on this file's long lines: "
                "its regex takes too long there"
            )
            yield Finding(RULE_BROKEN, path, 1, message, _DATA_REMEDY, WARNING)

    def _accepted_states(self, rule_id: str, path: str) -> list[Snapshot]:
        """States of the file that an exception has allowed, or that are being merged in."""
        commit_ids = []
        for commit in self._change.commits:
            if rule_id in exceptions(commit) and (path in commit.paths or commit.is_merge):
                commit_ids.append(commit.id)
        return list(map(self._at_revision, commit_ids + self._commits_being_merged))

    @cached_property
    def _commits_being_merged(self) -> list[str]:
        if self._change.head:  # a pull request has no merge under way
            return []
        repo = self._change.repo
        commit_ids = map(repo.commit_id, merge_sides(repo))
        return [commit_id for commit_id in commit_ids if commit_id]

    def _finding(self, enforced: Enforced, path: str, line: int, lines: LineChange) -> Finding:
        rule, _, guard = enforced
        what = "changing this file" if guard.kind == EDIT else "this line"
        message = f"{what} breaks the rule `{rule.id}`: {rule.sentence}"
        remedy = (
            "follow the rule; for a true exception, "
            f"add the comment `scarlog: ignore {rule.id}: <why>`, "
            f"or end the commit message with `Rule-Exception: {rule.id}: <why>`"
        )
        fault = self._failed_exception(rule.id) or _failed_waiver(rule.id, lines, line)
        if fault:
            remedy = f"{fault}. Or follow the rule"
        severity = WARNING if guard.action == WARN else ERROR
        if case := case_of(self._project, rule):
            message += f" Its case: {case}"
        related = (Place(rule.path, rule.line, "the rule"),)
        return Finding(RULE_BROKEN, path, line, message, remedy, severity, related)


def _new_since(
    state: Snapshot, guard: Guard, path: str, lines: LineChange, numbers: list[int]
) -> list[int]:
    """Those of the offending lines that this state of the file does not have already."""
    had = readable_lines(state, path)
    if guard.kind == AST:
        still = set(judge_change(guard, path, compare_lines(had, lines.all_lines())).broken)
        return [number for number in numbers if number in still]
    had_texts = set(had)
    return [number for number in numbers if lines.added[number] not in had_texts]


def _failed_waiver(rule_id: str, lines: LineChange, line: int) -> str:
    for number in (line, line - 1):
        if waiver := waiver_in(lines.added.get(number, "")):
            names, reason = waiver
            if rule_id in names and not reason:
                return f"`scarlog: ignore {rule_id}` needs a reason after a colon"
    return ""


def _is_binary(place: str) -> bool:
    """By git's own test: a NUL among the first 8,000 bytes."""
    try:
        with open(place, "rb") as stream:
            return b"\0" in stream.read(8000)
    except OSError:
        return False
