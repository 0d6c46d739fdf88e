"""The verdict on one test in one pair of trees.

It is `proven` only if the old code is why the test fails.
"""

import re
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.text import listing
from scarlog.history.fixes import Fix
from scarlog.prove.environment.dependencies import installed_copy
from scarlog.prove.outcome import NOT_RUN, TIMED_OUT, Outcome
from scarlog.prove.parts import Parts
from scarlog.prove.reports.cases import FAILED, PASSED
from scarlog.prove.results import FAILS_WITH, INCONCLUSIVE, PASSES_WITHOUT, PROVEN, Verdict
from scarlog.prove.runners.interface import PinnedTest, Runner
from scarlog.prove.selection import NAME_THE_FIX
from scarlog.prove.tree_runner import TreeRunner
from scarlog.vcs.checkout import Tree, overlaid
from scarlog.vcs.snapshot import Snapshot

_NAME_IT_UNDER_WHERE = (
    "if that is the fix, name it under `where`; "
    "if it is a sample, make the test fail on the old code"
)
_RUN_ON_BOTH_SIDES = (
    "a test proves a fix only if it runs on both sides of it: use what existed before the fix"
)
_RAISE_THE_TIMEOUT = "raise `prove.timeout`; if the bug is a hang, give the test a limit of its own"
# Of both runs. A test that fails half the time at random gets through all six once in 64 times.
_REPEATS = 2
_PATHS_SHOWN = 3


class Trial(NamedTuple):
    with_fix: Tree
    without_fix: Tree
    basis: str  # what is undone, and on which code
    is_current: bool = False  # the code is today's


class Judge(NamedTuple):
    trees: TreeRunner
    runner: Runner
    test: PinnedTest
    fix: Fix
    parts: Parts

    def verdict(self, trial: Trial) -> Verdict:
        with_fix = self._run(trial.with_fix)
        if with_fix.status != PASSED:
            return _not_passed_with_fix(trial, with_fix)
        without_fix = self._run(trial.without_fix)
        if doubt := _check_same_cases(with_fix, without_fix):
            return doubt
        if without_fix.status == PASSED:
            return self._passed_without_fix(trial)
        if without_fix.status != FAILED:
            return _not_run_without_fix(without_fix)
        name = without_fix.missing_name
        if name and self._is_new_name(name):
            reason = f"it fails only because `{name}` does not exist yet"
            return _not_run_without_fix(Outcome(NOT_RUN, reason, without_fix.output))
        if doubt := self._check_flakiness(trial) or self._check_new_files(trial, without_fix):
            return doubt
        reason = f"passes with {trial.basis} and fails without it"
        return Verdict(PROVEN, _with_cause(reason, without_fix))

    def _run(self, tree: Tree) -> Outcome:
        return self.trees.run(self.runner, self.test, tree, self.fix.commit, self.parts.code)

    def _passed_without_fix(self, trial: Trial) -> Verdict:
        if data := self.parts.changed_data:
            outcome = self._run(overlaid(trial.without_fix, self.fix.before.entries, data))
            if outcome.status != PASSED:
                reason = f"it passes on the old code, and needs only the change to {_some_of(data)}"
                return Verdict(INCONCLUSIVE, reason, _NAME_IT_UNDER_WHERE, outcome.output)
        if package := installed_copy(self.fix.after.repo, self.parts.code):
            reason = (
                "it passes without the fix, "
                f"but may get the fixed code through the installed package `{package}`"
            )
            remedy = "import the code by its path, or link the package as a workspace"
            return Verdict(INCONCLUSIVE, reason, remedy)
        remedy = f"make the test fail on the old code; {NAME_THE_FIX}"
        return Verdict(PASSES_WITHOUT, f"passes without the fix, {trial.basis}", remedy)

    def _check_flakiness(self, trial: Trial) -> Verdict | None:
        # The trees do not take turns, or a test that passes every second time would look steady.
        for tree, expected in ((trial.without_fix, FAILED), (trial.with_fix, PASSED)):
            for _ in range(_REPEATS):
                outcome = self._run(tree)
                if outcome.status != expected:
                    return _flaky(expected, outcome)
        return None

    def _check_new_files(self, trial: Trial, failure: Outcome) -> Verdict | None:
        """A new source file may be only the test's sample, as for a parser or a linter."""
        new = self.parts.new_code
        if not new:
            return None
        outcome = self._run(overlaid(trial.without_fix, trial.with_fix, new))
        if outcome.status != PASSED:
            return None
        reason = f"it passes on the old code, and fails only for want of {_some_of(new)}"
        return Verdict(INCONCLUSIVE, reason, _NAME_IT_UNDER_WHERE, failure.output)

    def _is_new_name(self, name: str) -> bool:
        code = self.parts.code
        return _mentions(self.fix.after, code, name) and not _mentions(self.fix.before, code, name)


def _check_same_cases(with_fix: Outcome, without_fix: Outcome) -> Verdict | None:
    """Whether the two runs differ in something other than the result of a case that both ran."""
    is_new_error = without_fix.had_stray_error and not with_fix.had_stray_error
    if without_fix.status == PASSED and is_new_error:
        reason = "without the fix, the test passes but its runner fails"
        remedy = "make the test itself fail on the old code"
        return Verdict(INCONCLUSIVE, reason, remedy, without_fix.output)
    are_known = with_fix.cases and without_fix.cases
    if without_fix.status == FAILED and are_known and with_fix.cases.isdisjoint(without_fix.cases):
        reason = "the cases that fail without the fix are skipped or absent with it"
        return Verdict(INCONCLUSIVE, reason, _RUN_ON_BOTH_SIDES, without_fix.output)
    return None


def _not_passed_with_fix(trial: Trial, outcome: Outcome) -> Verdict:
    if outcome.status == FAILED:
        reason = _with_cause(f"fails with the fix, {trial.basis}", outcome)
        remedy = "correct the test, or finish the fix"
        return Verdict(FAILS_WITH, reason, remedy, outcome.output, final=trial.is_current)
    reason = f"with the fix, {outcome.reason}"
    if outcome.status == TIMED_OUT:
        return Verdict(INCONCLUSIVE, reason, _RAISE_THE_TIMEOUT, outcome.output)
    remedy = outcome.help or "check `pinned_by` and `prove.command`"
    return Verdict(INCONCLUSIVE, reason, remedy, outcome.output, final=trial.is_current)


def _not_run_without_fix(outcome: Outcome) -> Verdict:
    reason = f"without the fix, {outcome.reason}"
    if outcome.status == TIMED_OUT:
        return Verdict(INCONCLUSIVE, reason, _RAISE_THE_TIMEOUT, outcome.output)
    return Verdict(INCONCLUSIVE, reason, _RUN_ON_BOTH_SIDES, outcome.output, final=False)


def _flaky(first_status: str, later: Outcome) -> Verdict:
    reason = f"it is flaky: on the same code, it {first_status} in one run and not in another"
    return Verdict(INCONCLUSIVE, reason, "fix its seed, its clock and its order", later.output)


def _with_cause(reason: str, outcome: Outcome) -> str:
    if outcome.reason:
        return f"{reason}: {outcome.reason}"
    return reason


def _some_of(paths: set[str]) -> str:
    shown = sorted(paths)[:_PATHS_SHOWN]
    if len(paths) > _PATHS_SHOWN:
        shown.append("others")
    return listing(shown, "or")


def _mentions(snapshot: Snapshot, paths: set[str], name: str) -> bool:
    for path in paths:
        try:
            if path in snapshot and re.search(rf"\b{name}\b".encode(), snapshot.read(path)):
                return True
        except Unreadable:
            continue
    return False
