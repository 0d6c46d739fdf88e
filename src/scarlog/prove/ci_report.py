"""`prove --junit`: whether every pinning test appears in CI's report, and passed."""

from collections.abc import Iterator

from scarlog.base.text import plural
from scarlog.prove.junit import ERRORED, FAILED, PASSED, SKIPPED, Case, Cases, read_cases
from scarlog.prove.results import MISSING, Result, pins_of, unpinned
from scarlog.prove.selection import Claim
from scarlog.store.pins.locate import Pin, locate, tests_in
from scarlog.store.project import Project


def look_up_in_reports(claims: list[Claim], reports: list[str]) -> Iterator[Result]:
    cases = Cases([case for place in reports for case in read_cases(place)])
    for defect, project in claims:
        yield from unpinned(defect)
        for text in pins_of(project, defect):
            pin = locate(project, text)
            found = _cases_of(
                project, cases, pin if pin.files else Pin((), pin.name or text, pin.where)
            )
            yield Result(defect.id, defect.path, text, *_judged(found))


def _cases_of(project: Project, cases: Cases, pin: Pin) -> list[Case]:
    if pin.files and project.snapshot.is_folder(folder := pin.where.rstrip("/")) and not pin.name:
        pin = pin._replace(files=tuple(project.snapshot.under(folder)))
    found = cases.of(pin)
    if found or pin.name:
        return found
    # Some runners leave the file out of the report. Its tests are then known by their names.
    declared = [(file, tests_in(project, file)) for file in pin.files]
    names = [Pin((file,), name, file) for file, tests in declared if tests for name in tests.names]
    return [case for named in names for case in cases.of(named)]


def _judged(cases: list[Case]) -> tuple[str, str, str]:
    if not cases:
        return (
            MISSING,
            "the report has no such test",
            "run it in CI, or give that job's report with another `--junit`",
        )
    if failed := [case for case in cases if case.status in (FAILED, ERRORED)]:
        reason = f"`{failed[0].name}` failed: {failed[0].message.strip()}".partition("\n")[
            0
        ].removesuffix(": ")
        return FAILED, reason, "see whether the bug is back"
    # A test that one job skips and another runs has run.
    ran = {(case.classname, case.name) for case in cases if case.status == PASSED}
    skipped = [case for case in cases if (case.classname, case.name) not in ran]
    if not ran:
        reason = f"it was skipped: {skipped[0].message.strip()}".partition("\n")[0].removesuffix(
            ": "
        )
        return SKIPPED, reason, "make it run in at least one job"
    return (
        PASSED,
        f"{plural(len(ran), 'case')} passed" + (f", {len(skipped)} skipped" if skipped else ""),
        "",
    )
