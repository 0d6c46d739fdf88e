from collections.abc import Iterator

from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.renaming import renamed
from scarlog.model.defects import Defect
from scarlog.model.fields import Value
from scarlog.model.findings import ERROR, WARNING, WHOLE_FILE, Finding, Rename
from scarlog.store.pins.pinning import DOUBTFUL, MISSING, NO_TEST, OFF, PinFault, pin_fault

_LEADS = {
    MISSING: "the pinning test does not exist",
    OFF: "the pinning test does not run",
    NO_TEST: "`pinned_by` names no test",
    DOUBTFUL: "`pinned_by` seems to name no test",
}
_LEADS_FOR_A_CHANGE = {
    MISSING: "this change removes the pinning test",
    OFF: "this change switches the pinning test off",
}


@check("pinned-test", "error or warning")
def pinned_test(run: Run) -> Iterator[Finding]:
    """A pinning test that does not exist, does not run, or is no test.

    An entry that names a test claims that the bug cannot come back unseen. A test that is skipped,
    ignored or expected to fail does not see it, and nor does an instruction file. It is an error
    when this change brings the claim, or removes the test or switches it off, and a warning
    otherwise. A skip under a condition is left alone, and a test in a submodule is taken on trust.
    Test files are read, never run.

    Bad:
        ==> defects/invoice-total.yaml <==
        found_by: a customer's upload
        where: src/total.py:41
        mechanism: one-fact-two-places
        blast_radius: 17 of 36 invoices
        cause: the PDF and the screen each worked out the total
        fix: both call invoice_total()
        pinned_by: tests/test_total.py::test_pdf
        ==> tests/test_total.py <==
        def test_pdf_matches_screen(): ...

    Good:
        ==> defects/invoice-total.yaml <==
        found_by: a customer's upload
        where: src/total.py:41
        mechanism: one-fact-two-places
        blast_radius: 17 of 36 invoices
        cause: the PDF and the screen each worked out the total
        fix: both call invoice_total()
        pinned_by: tests/test_total.py::test_pdf_matches_screen
        ==> tests/test_total.py <==
        def test_pdf_matches_screen(): ...
    """
    for defect in run.project.defects:
        for pin in defect.tests:
            if fault := pin_fault(run.project, pin.text):
                yield _finding(run, defect, pin, fault)


def _finding(run: Run, defect: Defect, pin: Value, fault: PinFault) -> Finding:
    is_old_claim = _pinned_before(run, defect, pin.text)
    was_faulty = is_old_claim and pin_fault(run.before, pin.text) is not None
    severity = WARNING if was_faulty or fault.kind == DOUBTFUL else ERROR
    lead = _LEADS[fault.kind]
    if is_old_claim and not was_faulty:
        lead = _LEADS_FOR_A_CHANGE.get(fault.kind, lead)
    finding = Finding(
        "pinned-test",
        defect.path,
        pin.line,
        f"{lead}: {fault.problem}",
        fault.remedy,
        severity,
        key=f"{defect.id}: {pin.text}",
        span=WHOLE_FILE,
    )
    return _with_repair(run, finding, pin) if fault.kind == MISSING else finding


def _with_repair(run: Run, finding: Finding, pin: Value) -> Finding:
    from scarlog.store.following.pins import followed_pin  # most runs find no missing test

    renames = followed_pin(run.project, pin.text)
    if not renames:
        return finding
    new = renamed(pin.text, renames)
    span = (pin.line, pin.line)
    edits = [Rename(finding.path, span, *names, pin.text) for names in renames.items()]
    moved = finding._replace(message=f"the pinning test has moved to `{new}`")
    return moved.repaired_by("name it there", *edits)


def _pinned_before(run: Run, defect: Defect, pin: str) -> bool:
    earlier = run.entry_before(defect.id)
    return earlier is not None and any(value.text == pin for value in earlier.pinned_by)
