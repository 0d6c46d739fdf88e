"""The verdict on one test in one pair of trees. It is `proven` only if the old code is why the test fails."""

import re
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.text import listing
from scarlog.history.fixes import Fix
from scarlog.prove.junit import FAILED, PASSED
from scarlog.prove.parts import Parts
from scarlog.prove.results import FAILS_WITH, INCONCLUSIVE, PASSES_WITHOUT, PROVEN
from scarlog.prove.runners.dependencies import installed_copy
from scarlog.prove.runners.outcome import NOT_RUN, TIMED_OUT, Outcome
from scarlog.prove.workbench import Workbench
from scarlog.store.pins.locate import Pin
from scarlog.vcs.checkout import Tree, overlaid
from scarlog.vcs.snapshot import Snapshot

NAME_THE_FIX = "if the fix came before its entry, name it with `--fix REV`"
_BLAME_IT = "if that is the fix, name it under `where`; if it is a sample, make the test fail on the old code"
_REMEDIES = {
    NOT_RUN: "a test proves a fix only if it runs on both sides of it: use what existed before the fix",
    TIMED_OUT: "raise `prove.timeout`; if the bug is a hang, give the test a limit of its own",
}
_REPEATS = 2  # of both runs; a test that fails half the time at random gets through all six once in 64 times


class Trial(NamedTuple):
    with_fix: Tree
    without: Tree
    basis: str  # what is undone, and on which code
    is_current: bool = False  # the code is today's


class Verdict(NamedTuple):
    verdict: str
    reason: str
    help: str = ""
    output: str = ""
    final: bool = True  # no other state of the code would say more


class Judge(NamedTuple):
    bench: Workbench
    words: list[str]
    pin: Pin
    fix: Fix
    parts: Parts

    def verdict(self, trial: Trial) -> Verdict:
        first = self._run(trial.with_fix)
        if first.status != PASSED:
            return _not_passed_with_fix(trial, first)
        second = self._run(trial.without)
        if second.status == PASSED:
            return self._passed_without_fix(trial)
        if second.status == FAILED and self._is_new_name(name := second.absent_name):
            second = Outcome(
                NOT_RUN, f"it fails only because `{name}` does not exist yet", second.output
            )
        if second.status != FAILED:
            reason = f"without the fix, {second.reason}"
            return Verdict(
                INCONCLUSIVE,
                reason,
                _REMEDIES[second.status],
                second.output,
                second.status == TIMED_OUT,
            )
        proven = Verdict(
            PROVEN, f"passes with {trial.basis} and fails without it{_because(second)}"
        )
        return self._if_flaky(trial) or self._if_for_want_of_a_file(trial, second) or proven

    def _run(self, tree: Tree) -> Outcome:
        return self.bench.run(self.words, self.pin, tree, self.fix.commit, self.parts.code)

    def _passed_without_fix(self, trial: Trial) -> Verdict:
        if data := self.parts.changed_data:
            outcome = self._run(overlaid(trial.without, self.fix.before.entries, data))
            if outcome.status != PASSED:
                reason = f"it passes on the old code, and needs only the change to {_some(data)}"
                return Verdict(INCONCLUSIVE, reason, _BLAME_IT, outcome.output)
        if package := installed_copy(self.fix.after.repo, self.parts.code):
            reason = f"it passes without the fix, but may get the fixed code through the installed package `{package}`"
            return Verdict(
                INCONCLUSIVE,
                reason,
                "import the code by its path, or link the package as a workspace",
            )
        remedy = f"make the test fail on the old code; {NAME_THE_FIX}"
        return Verdict(PASSES_WITHOUT, f"passes without the fix, {trial.basis}", remedy)

    def _if_flaky(self, trial: Trial) -> Verdict | None:
        # Not in turn, or a test that passes every second time would look steady.
        for tree, expected in [(trial.without, FAILED)] * _REPEATS + [
            (trial.with_fix, PASSED)
        ] * _REPEATS:
            if (outcome := self._run(tree)).status != expected:
                reason = (
                    f"it is flaky: on the same code, it {expected} in one run and not in another"
                )
                return Verdict(
                    INCONCLUSIVE, reason, "fix its seed, its clock and its order", outcome.output
                )
        return None

    def _if_for_want_of_a_file(self, trial: Trial, failure: Outcome) -> Verdict | None:
        """A new source file may be a sample too, as for a parser or a linter."""
        new = self.parts.new_code
        if not new or self._run(overlaid(trial.without, trial.with_fix, new)).status != PASSED:
            return None
        reason = f"it passes on the old code, and fails only for want of {_some(new)}"
        return Verdict(INCONCLUSIVE, reason, _BLAME_IT, failure.output)

    def _is_new_name(self, name: str) -> bool:
        code = self.parts.code
        return (
            bool(name)
            and _mentions(self.fix.after, code, name)
            and not _mentions(self.fix.before, code, name)
        )


def _not_passed_with_fix(trial: Trial, outcome: Outcome) -> Verdict:
    if outcome.status == FAILED:
        reason = f"fails with the fix, {trial.basis}{_because(outcome)}"
        return Verdict(
            FAILS_WITH, reason, "mend the test, or finish the fix", outcome.output, trial.is_current
        )
    remedy = (
        _REMEDIES[TIMED_OUT]
        if outcome.status == TIMED_OUT
        else "check `pinned_by` and `prove.command`"
    )
    final = trial.is_current or outcome.status == TIMED_OUT
    return Verdict(INCONCLUSIVE, f"with the fix, {outcome.reason}", remedy, outcome.output, final)


def _because(outcome: Outcome) -> str:
    return f": {outcome.reason}" if outcome.reason else ""


def _some(paths: set[str]) -> str:
    return listing(sorted(paths)[:3] + ["others"] * (len(paths) > 3), "or")


def _mentions(snapshot: Snapshot, paths: set[str], name: str) -> bool:
    for path in paths:
        try:
            if path in snapshot and re.search(rf"\b{name}\b".encode(), snapshot.read(path)):
                return True
        except Unreadable:
            continue
    return False
