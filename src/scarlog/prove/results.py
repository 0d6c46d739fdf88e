"""What `prove` says of one pinning test."""

from typing import NamedTuple

from scarlog.matching.field_text import reason_after
from scarlog.model.defects import Defect
from scarlog.prove.reports.cases import PASSED
from scarlog.store.pins.locate import listed_tests
from scarlog.store.project import Project

PROVEN = "proven"
PASSES_WITHOUT = "passes-without-fix"
FAILS_WITH = "fails-with-fix"
INCONCLUSIVE = "inconclusive"
UNPINNED = "unpinned"
MISSING = "missing"

_OUTPUT_LINES_SHOWN = 15


class Verdict(NamedTuple):
    name: str  # one of those above, or the status of a case in CI's report
    reason: str
    help: str = ""
    output: str = ""
    final: bool = True  # no other state of the code would say more


class Result(NamedTuple):
    id: str
    path: str
    test: str
    verdict: str
    reason: str
    help: str = ""
    output: str = ""  # the end of what the deciding run printed


def result_of(defect: Defect, test: str, verdict: Verdict) -> Result:
    lines = verdict.output.strip().split("\n")
    output = "\n".join(lines[-_OUTPUT_LINES_SHOWN:])
    return Result(defect.id, defect.path, test, verdict.name, verdict.reason, verdict.help, output)


def pins_of(project: Project, defect: Defect) -> list[str]:
    """Each test that an entry names, in a list or with commas between them."""
    texts: list[str] = []
    for pin in defect.tests:
        texts += listed_tests(project, pin.text) or [pin.text.strip()]
    return texts


def unpinned(defect: Defect) -> list[Result]:
    """The result for an entry that names no test."""
    if not defect.pinned_by:
        reason = "`pinned_by` is missing or malformed"
        return [result_of(defect, "", Verdict(INCONCLUSIVE, reason, "see `scarlog check`"))]
    excuses = [reason_after(value.text, "none") for value in defect.pinned_by]
    if None in excuses:  # that value names a test
        return []
    return [result_of(defect, "", Verdict(UNPINNED, f"no test: {excuses[0]}"))]


def exit_code(results: list[Result]) -> int:
    problems = {result.verdict for result in results} - {PROVEN, UNPINNED, PASSED}
    if not problems:
        return 0
    if problems == {INCONCLUSIVE}:
        return 2
    return 1
