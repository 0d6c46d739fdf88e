"""What `prove` says of one pinning test."""

from typing import NamedTuple

from scarlog.matching.field_text import excuse
from scarlog.model.defects import Defect
from scarlog.store.pins.locate import several_in
from scarlog.store.project import Project

PROVEN, PASSES_WITHOUT, FAILS_WITH, INCONCLUSIVE = (
    "proven",
    "passes-without-fix",
    "fails-with-fix",
    "inconclusive",
)
UNPINNED, MISSING = "unpinned", "missing"


class Result(NamedTuple):
    id: str
    path: str
    test: str
    verdict: str
    reason: str
    help: str = ""
    output: str = ""  # the end of what the deciding run printed


def pins_of(project: Project, defect: Defect) -> list[str]:
    """Each test that an entry names, in a list or with commas between them."""
    return [
        text for pin in defect.tests for text in several_in(project, pin.text) or [pin.text.strip()]
    ]


def unpinned(defect: Defect) -> list[Result]:
    """The result for an entry that names no test."""
    reasons = [excuse(value.text, "none") for value in defect.pinned_by]
    if not reasons:
        reason, remedy = "`pinned_by` is missing or malformed", "see `scarlog check`"
        return [Result(defect.id, defect.path, "", INCONCLUSIVE, reason, remedy)]
    return (
        []
        if None in reasons
        else [Result(defect.id, defect.path, "", UNPINNED, f"no test: {reasons[0]}")]
    )


def exit_code(results: list[Result]) -> int:
    verdicts = {result.verdict for result in results} - {PROVEN, UNPINNED, "passed"}
    return 0 if not verdicts else 2 if verdicts == {INCONCLUSIVE} else 1
