"""Whether a guard on code would stop a fixed bug's return, and would have let its fix through."""

from typing import NamedTuple

from scarlog.base.text import listing, shorten
from scarlog.enforcing.evidence import Evidence, FixedFile
from scarlog.lint.fixes.shipped import is_test
from scarlog.matching.guards import Guard, judge_change
from scarlog.matching.line_changes import compare_lines

_FILES_NAMED = 3


class Firing(NamedTuple):
    """A line of the file before the fix, which the guard would refuse if it came back."""

    file: FixedFile
    line: int

    @property
    def text(self) -> str:
        return self.file.change.old_lines()[self.line - 1]


class Proof(NamedTuple):
    firings: list[Firing]
    fault: str = ""  # which side failed
    remedy: str = ""


def try_on_fixes(guard: Guard, evidence: Evidence) -> Proof:
    """Raises TooSlow and NoAstGrep."""
    covered = [file for file in evidence.files if file.is_covered_by(guard)]
    firings = firings_in(guard, covered)
    if not firings:
        return _not_firing(guard, evidence, covered)
    # One fix may have written the bug that a later one took out.
    faulty = {(firing.file.defect.path, firing.text.strip()) for firing in firings}
    for file in covered:
        for number in judge_change(guard, file.path, file.change).broken:
            text = file.change.all_lines()[number - 1].strip()
            if not any(entry != file.defect.path and old == text for entry, old in faulty):
                return _not_silent(file, number, text)._replace(firings=firings)
    return Proof(firings)


def firings_in(guard: Guard, files: list[FixedFile]) -> list[Firing]:
    firings = []
    for file in files:
        if file.may_hold_bug and file.is_covered_by(guard):
            numbers = judge_change(guard, file.path, file.undoing).broken
            firings += [Firing(file, number) for number in numbers]
    return firings


def _not_firing(guard: Guard, evidence: Evidence, covered: list[FixedFile]) -> Proof:
    fault = "it does not fire on the code before the fix: "
    if not evidence.files:
        remedy = "; ".join(evidence.gaps) or "cite the bug's entry under the rule's `defects`"
        return Proof([], f"{fault}the rule cites no fix to try it on", remedy)
    faulty = [file for file in evidence.files if file.may_hold_bug]
    searched = [file for file in faulty if file in covered]
    if not searched:
        fault += f"the guard does not cover {_names(faulty or evidence.files)}"
        return Proof([], fault, "widen the area's `paths`, or leave fewer files out")
    for file in searched:
        whole = compare_lines([], file.change.old_lines())
        if numbers := judge_change(guard, file.path, whole).broken:
            fault += f"it matches only what the fix kept, such as {file.path}:{numbers[0]}"
            return Proof([], fault, "match what the fix took out")
    remedy = "match what the fix took out; without a pattern, this command proposes some"
    return Proof([], f"{fault}nothing matches in {_names(searched)}", remedy)


def _not_silent(file: FixedFile, number: int, text: str) -> Proof:
    fault = (
        f"it is not silent after the fix: it fires on `{shorten(text)}`, "
        f"which the fix of {file.defect.id} wrote at {file.path}:{number}"
    )
    remedy = "narrow it, so that it tells the bug from its fix"
    if not file.is_blamed:
        whose = "a test" if is_test(file.path) else "that file"
        remedy += f"; if {whose} may do this, leave it out with `--except GLOB`"
    return Proof([], fault, remedy)


def _names(files: list[FixedFile]) -> str:
    paths = list(dict.fromkeys(file.path for file in files))
    return listing(paths[:_FILES_NAMED], "or")
