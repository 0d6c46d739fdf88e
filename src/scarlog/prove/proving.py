"""The proof: the test passes with the fix, and fails once the fix to the code is undone."""

import tempfile
from collections.abc import Iterator

from scarlog.base.errors import ScarlogError
from scarlog.history.fixes import Fix
from scarlog.model.findings import stop_at_error
from scarlog.prove.judging import Judge, Trial
from scarlog.prove.parts import is_test_or_record, parts_of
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
from scarlog.prove.runners.arguments import command_for, template_of
from scarlog.prove.selection import NAME_THE_FIX, EntryToProve, Selection, changes_code
from scarlog.prove.tree_runner import TreeRunner
from scarlog.store.pins.locate import Pin, locate, why_missing
from scarlog.vcs.checkout import overlaid, reverted
from scarlog.vcs.snapshot import differing_paths


def prove(selection: Selection) -> Iterator[Result]:
    working = selection.working
    settings = working.settings.prove
    stop_at_error(working.settings_faults)
    template = template_of(settings.command)
    with tempfile.TemporaryDirectory(prefix="scarlog-prove-", ignore_cleanup_errors=True) as folder:
        runner = TreeRunner(working.repo, folder, settings.timeout)
        for claim in selection.claims:
            yield from unpinned(claim.defect)
            for text in pins_of(claim.project, claim.defect):
                verdict = _prove_test(runner, template, selection, claim, text)
                yield result_of(claim.defect, text, verdict)


def _prove_test(
    runner: TreeRunner, template: list[str], selection: Selection, claim: EntryToProve, text: str
) -> Verdict:
    pin = locate(claim.project, text)
    try:
        command = command_for(template, claim.project, pin, text)
        verdict = _best(_verdicts(runner, claim, selection.fixes(claim), pin, command))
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
    runner: TreeRunner, claim: EntryToProve, fixes: list[Fix], pin: Pin, command: list[str]
) -> Iterator[Verdict]:
    tried = []
    for fix in fixes:
        parts = parts_of(claim, fix, pin)
        if not any(parts) or not changes_code(claim, fix):
            reason = (
                f"{fix.name} changes only tests, docs and records, "
                "or adds files that `where` does not name"
            )
            yield Verdict(INCONCLUSIVE, reason, NAME_THE_FIX)
            continue
        judge = Judge(runner, command, pin, fix, parts)
        for trial in _trials(claim, fix, pin, parts.code):
            trees = (trial.with_fix, trial.without_fix)
            if trees in tried:
                continue
            tried.append(trees)
            verdict = judge.verdict(trial)
            yield verdict
            if verdict.final:
                break


def _trials(claim: EntryToProve, fix: Fix, pin: Pin, fixed: set[str]) -> Iterator[Trial]:
    """The pairs of trees to try. Each is a fallback for when the one before it does not run."""
    today = claim.project.snapshot
    before = fix.before.entries
    after = fix.after.entries

    # Today's test, on the code as it was at the fix.
    changed_since = differing_paths(today, fix.after)
    tests = {path for path in changed_since if is_test_or_record(claim, pin, path)}
    with_fix = overlaid(after, today.entries, tests)
    without_fix = overlaid(with_fix, before, fixed)
    yield Trial(with_fix, without_fix, fix.name, is_current=tests == changed_since)

    # Today's test, on today's code with the fix reverted.
    today_without_fix = reverted(today, fix.before, fix.after, fixed)
    if today_without_fix is not None:
        basis = f"{fix.name} (on today's code)"
        yield Trial(today.entries, today_without_fix, basis, is_current=True)

    # The old test, on the old code.
    yield Trial(after, overlaid(after, before, fixed), f"{fix.name} (with the test as it was then)")
