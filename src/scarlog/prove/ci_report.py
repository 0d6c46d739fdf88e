"""`prove --junit`: whether every pinning test appears in CI's report, and passed."""

from collections.abc import Iterator

from scarlog.base.text import plural
from scarlog.prove.reports.case_lookup import CaseIndex
from scarlog.prove.reports.cases import ERRORED, FAILED, PASSED, SKIPPED, Case
from scarlog.prove.reports.junit import read_cases
from scarlog.prove.results import MISSING, Result, Verdict, pins_of, result_of, unpinned
from scarlog.prove.selection import EntryToProve
from scarlog.store.pins.locate import Pin, locate, tests_in
from scarlog.store.project import Project


def look_up_in_reports(claims: list[EntryToProve], reports: list[str]) -> Iterator[Result]:
    cases = []
    for report in reports:
        cases += read_cases(report)
    if not claims:
        return
    index = CaseIndex(claims[0].project, cases)  # all claims here are from one state of the project
    for defect, project in claims:
        yield from unpinned(defect)
        for text in pins_of(project, defect):
            pin = locate(project, text)
            if not pin.files:
                pin = pin._replace(name=pin.name or text)
            yield result_of(defect, text, _verdict(_cases_of(project, index, pin)))


def _cases_of(project: Project, index: CaseIndex, pin: Pin) -> list[Case]:
    if pin.name:
        return index.cases_of(pin)
    folder = pin.where.rstrip("/")
    if pin.files and project.snapshot.is_folder(folder):
        pin = pin._replace(files=tuple(project.snapshot.under(folder)))
    cases = index.cases_of(pin)
    if cases:
        return cases
    # Some runners leave the file out of the report. Its tests are then known by their names.
    for file in pin.files:
        if tests := tests_in(project, file):
            for name in tests.names:
                cases += index.cases_of(Pin((file,), name, file))
    return cases


def _verdict(cases: list[Case]) -> Verdict:
    if not cases:
        remedy = "run it in CI, or give that job's report with another `--junit`"
        return Verdict(MISSING, "the report has no such test", remedy)
    for case in cases:
        if case.status in (FAILED, ERRORED):
            reason = _with_message(f"`{case.name}` failed", case)
            return Verdict(FAILED, reason, "see whether the bug is back")
    # A test that one job skips and another runs has run.
    ran = {(case.classname, case.name) for case in cases if case.status == PASSED}
    skipped = [case for case in cases if (case.classname, case.name) not in ran]
    if not ran:
        reason = _with_message("it was skipped", skipped[0])
        return Verdict(SKIPPED, reason, "make it run in at least one job")
    reason = f"{plural(len(ran), 'case')} passed"
    if skipped:
        reason += f", {len(skipped)} skipped"
    return Verdict(PASSED, reason)


def _with_message(reason: str, case: Case) -> str:
    return f"{reason}: {case.summary}".removesuffix(": ")
