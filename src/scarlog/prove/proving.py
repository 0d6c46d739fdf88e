"""The proof: the test passes with the fix, and fails once the fix to the code is undone."""

import tempfile
from collections.abc import Iterator

from scarlog.base.errors import ScarlogError
from scarlog.history.fixes import Fix
from scarlog.model.findings import stop_at_error
from scarlog.prove.judging import Judge, Trial
from scarlog.prove.parts import is_test_or_record, parts_of
from scarlog.prove.pinned_test import pinned_test
from scarlog.prove.results import (
    FAILS_WITH,
    INCONCLUSIVE,
    PASSES_WITHOUT,
    PROVEN,
    Result,
    Verdict,
    pins_of,
    result_of,
    unpinned,
)
from scarlog.prove.runners.custom import CustomRunner, template_of
from scarlog.prove.runners.interface import PinnedTest, Runner
from scarlog.prove.runners.table import runner_for
from scarlog.prove.rust_tests import with_tests_from, without_other_tests
from scarlog.prove.selection import NAME_THE_FIX, EntryToProve, Selection, changes_code
from scarlog.prove.tree_runner import TreeRunner
from scarlog.store.pins.locate import why_missing
from scarlog.vcs.checkout import Tree, overlaid, reverted
from scarlog.vcs.snapshot import differing_paths


def prove(selection: Selection) -> Iterator[Result]:
    working = selection.working
    settings = working.settings.prove
    stop_at_error(working.settings_faults)
    template = template_of(settings.command)
    with tempfile.TemporaryDirectory(prefix="scarlog-prove-", ignore_cleanup_errors=True) as folder:
        trees = TreeRunner(working.repo, folder, settings.timeout)
        for claim in selection.claims:
            yield from unpinned(claim.defect)
            for text in pins_of(claim.project, claim.defect):
                verdict = _prove_test(trees, template, selection, claim, text)
                yield result_of(claim.defect, text, verdict)


def _prove_test(
    trees: TreeRunner, template: list[str], selection: Selection, claim: EntryToProve, text: str
) -> Verdict:
    try:
        test = pinned_test(claim.project, text, needs_one_file=not template)
        runner = CustomRunner(template) if template else runner_for(test)
        verdict = _best(_verdicts(trees, runner, claim, selection.fixes(claim), test))
    except ScarlogError as error:
        return Verdict(INCONCLUSIVE, error.message, error.remedy)
    if verdict.name not in (FAILS_WITH, PASSES_WITHOUT):
        return verdict
    # A runner that has only an exit code may pass or fail on a test that does not exist.
    if missing := why_missing(claim.project, text):
        problem, remedy = missing
        return Verdict(INCONCLUSIVE, f"no test was collected: {problem}", remedy, verdict.output)
    return verdict


def _best(verdicts: Iterator[Verdict]) -> Verdict:
    """A proof, which ends the search. Or else a pass without the fix, or else a final verdict."""
    seen = []
    for verdict in verdicts:
        if verdict.name == PROVEN:
            return verdict
        seen.append(verdict)
    if not seen:
        return Verdict(INCONCLUSIVE, "no commit of its own brought the entry", NAME_THE_FIX)
    return max(seen, key=lambda verdict: (verdict.name == PASSES_WITHOUT, verdict.final))


def _verdicts(
    trees: TreeRunner, runner: Runner, claim: EntryToProve, fixes: list[Fix], test: PinnedTest
) -> Iterator[Verdict]:
    tried = []
    for fix in fixes:
        parts = parts_of(claim, fix, test.pin)
        if not any(parts) or not changes_code(claim, fix):
            reason = (
                f"{fix.name} changes only tests, docs and records, "
                "or adds files that `where` does not name"
            )
            yield Verdict(INCONCLUSIVE, reason, NAME_THE_FIX)
            continue
        judge = Judge(trees, runner, test, fix, parts)
        for trial in _trials(claim, fix, test, parts.code):
            pair = (trial.with_fix, trial.without_fix)
            if pair in tried:
                continue
            tried.append(pair)
            verdict = judge.verdict(trial)
            yield verdict
            if verdict.final:
                break


def _trials(claim: EntryToProve, fix: Fix, test: PinnedTest, fixed: set[str]) -> Iterator[Trial]:
    """The pairs of trees to try. Each is a fallback for when the one before it does not run."""
    today = claim.project.snapshot
    before = fix.before.entries
    after = fix.after.entries

    # Today's test, on the code as it was at the fix.
    changed_since = differing_paths(today, fix.after)
    tests = {path for path in changed_since if is_test_or_record(claim, test.pin, path)}
    with_fix = overlaid(after, today.entries, tests)
    without_fix = overlaid(with_fix, before, fixed)
    trial = Trial(with_fix, without_fix, fix.name, is_current=tests == changed_since)
    yield from _with_inline_tests(trial, test, today.entries, fixed)

    # Today's test, on today's code with the fix reverted.
    today_without_fix = reverted(today, fix.before, fix.after, fixed)
    if today_without_fix is not None:
        basis = f"{fix.name} (on today's code)"
        trial = Trial(today.entries, today_without_fix, basis, is_current=True)
        yield from _with_inline_tests(trial, test, today.entries, fixed)

    # The old test, on the old code.
    basis = f"{fix.name} (with the test as it was then)"
    trial = Trial(after, overlaid(after, before, fixed), basis)
    yield from _with_inline_tests(trial, test, after, fixed)


def _with_inline_tests(
    trial: Trial, test: PinnedTest, source: Tree, fixed: set[str]
) -> Iterator[Trial]:
    """Rust's tests stand among the code. Both trees get the same, with the pin's from `source`."""
    if not test.file.endswith(".rs"):
        yield trial
        return
    repo = test.project.snapshot.repo
    paths = {path for path in (*fixed, test.file) if path.endswith(".rs")}
    donor = overlaid(trial.with_fix, source, {test.file})
    with_fix = with_tests_from(repo, trial.with_fix, donor, paths)
    without_fix = with_tests_from(repo, trial.without_fix, donor, paths)
    yield trial._replace(with_fix=with_fix, without_fix=without_fix)
    # One neighbour that uses a name from the fix keeps the whole crate from being built.
    yield trial._replace(
        with_fix=without_other_tests(repo, with_fix, test, paths),
        without_fix=without_other_tests(repo, without_fix, test, paths),
    )
