"""The proof: the test passes with the fix, and fails once the fix's changes to the code are undone."""

import tempfile
from collections.abc import Iterator

from scarlog.base.errors import ScarlogError
from scarlog.history.fixes import Fix
from scarlog.model.findings import stop_at_error
from scarlog.prove.judging import NAME_THE_FIX, Judge, Trial, Verdict
from scarlog.prove.parts import is_test, parts_of
from scarlog.prove.results import (
    FAILS_WITH,
    INCONCLUSIVE,
    PASSES_WITHOUT,
    PROVEN,
    Result,
    pins_of,
    unpinned,
)
from scarlog.prove.runners.arguments import arguments, template_of
from scarlog.prove.selection import Claim, Selection, changes_code
from scarlog.prove.workbench import Workbench
from scarlog.store.pins.locate import Pin, locate, why_missing
from scarlog.vcs.checkout import overlaid, reverted

_LINES_SHOWN = 15


def prove(selection: Selection) -> Iterator[Result]:
    working = selection.working
    settings = working.settings.prove
    stop_at_error(working.settings_faults)
    template = template_of(settings.command)
    with tempfile.TemporaryDirectory(prefix="scarlog-prove-", ignore_cleanup_errors=True) as folder:
        bench = Workbench(working.repo, folder, settings.timeout)
        for claim in selection.claims:
            yield from unpinned(claim.defect)
            for text in pins_of(claim.project, claim.defect):
                pin = locate(claim.project, text)
                try:
                    words = arguments(template, claim.project, pin, text)
                    found = _best(_verdicts(bench, claim, selection.fixes(claim), pin, words))
                except ScarlogError as error:
                    found = Verdict(INCONCLUSIVE, error.message, error.remedy)
                # A runner that only has an exit code passes or fails alike on a test that is not there.
                if found.verdict in (FAILS_WITH, PASSES_WITHOUT) and (
                    missing := why_missing(claim.project, text)
                ):
                    found = Verdict(
                        INCONCLUSIVE,
                        f"no test was collected: {missing[0]}",
                        missing[1],
                        found.output,
                    )
                output = "\n".join(found.output.strip().split("\n")[-_LINES_SHOWN:])
                yield Result(
                    claim.defect.id,
                    claim.defect.path,
                    text,
                    found.verdict,
                    found.reason,
                    found.help,
                    output,
                )


def _best(verdicts: Iterator[Verdict]) -> Verdict:
    seen = []
    for verdict in verdicts:
        if verdict.verdict == PROVEN:
            return verdict
        seen.append(verdict)
    none = Verdict(INCONCLUSIVE, "no commit of its own brought the entry", NAME_THE_FIX)
    return min(seen, key=lambda one: (one.verdict != PASSES_WITHOUT, not one.final), default=none)


def _verdicts(
    bench: Workbench, claim: Claim, fixes: list[Fix], pin: Pin, words: list[str]
) -> Iterator[Verdict]:
    tried = []
    for fix in fixes:
        parts = parts_of(claim, fix, pin)
        if not any(parts) or not changes_code(claim, fix):
            reason = f"{fix.name} changes only tests, docs and records, or adds files that `where` does not name"
            yield Verdict(INCONCLUSIVE, reason, NAME_THE_FIX)
            continue
        for trial in _trials(claim, fix, pin, parts.code):
            if trial[:2] not in tried:
                tried.append(trial[:2])
                verdict = Judge(bench, words, pin, fix, parts).verdict(trial)
                yield verdict
                if verdict.final:
                    break


def _trials(claim: Claim, fix: Fix, pin: Pin, fixed: set[str]) -> Iterator[Trial]:
    """Today's test on the code of the fix. If they no longer fit: today's code, and last of all the test of then."""
    now, after, before = claim.project.snapshot, fix.after.entries, fix.before.entries
    later = {path for path, _ in now.entries.items() ^ after.items()}
    layout = claim.project.layout
    taken = {path for path in later if is_test(claim, pin, path) or layout.is_record(path)}
    then = overlaid(after, now.entries, taken)
    yield Trial(then, overlaid(then, before, fixed), fix.name, taken == later)
    if (without := reverted(now, fix.before, fix.after, fixed)) is not None:
        yield Trial(now.entries, without, f"{fix.name} (on today's code)", True)
    yield Trial(after, overlaid(after, before, fixed), f"{fix.name} (with the test as it was then)")
