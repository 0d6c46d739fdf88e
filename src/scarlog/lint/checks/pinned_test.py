from collections.abc import Iterator

from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.defects import Defect
from scarlog.model.fields import Value
from scarlog.model.findings import ERROR, WARNING, WHOLE_FILE, Finding
from scarlog.store.pins.locate import why_missing
from scarlog.store.records.defects import read_defect


@check("pinned-test", "error or warning")
def pinned_test(run: Run) -> Iterator[Finding]:
    """A pinning test that does not exist.

    An entry that names a test claims that the bug cannot come back unseen. It is an error when this
    change brings the claim or removes the test, and a warning otherwise. Test files are read, never
    run.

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
            if missing := why_missing(run.project, pin.text):
                problem, remedy = missing
                yield _missing_test(run, defect, pin, problem, remedy)


def _missing_test(run: Run, defect: Defect, pin: Value, problem: str, remedy: str) -> Finding:
    severity = ERROR
    message = f"the pinning test does not exist: {problem}"
    if _pinned_before(run, defect, pin.text):
        if why_missing(run.before, pin.text):
            severity = WARNING
        else:
            message = f"this change removes the pinning test: {problem}"
    key = f"{defect.id}: {pin.text}"
    return Finding(
        "pinned-test", defect.path, pin.line, message, remedy, severity, key=key, span=WHOLE_FILE
    )


def _pinned_before(run: Run, defect: Defect, pin: str) -> bool:
    path = run.before.entry_ids.get(defect.id)
    if not path:
        return False
    earlier = run.before.read(path, read_defect)
    return earlier is not None and any(value.text == pin for value in earlier.pinned_by)
