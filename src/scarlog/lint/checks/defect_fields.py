from collections.abc import Iterator

from scarlog.base.layout import stem
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.field_text import blast_radius_fault
from scarlog.model.findings import ERROR, WHOLE_FILE, Finding, Place


@check("defect-fields", ERROR)
def defect_fields(run: Run) -> Iterator[Finding]:
    """
    A missing, empty, misspelt or placeholder field in a defect entry, or two entries with one id.

    The next agent knows nothing but the entry. Each of the seven fields answers a question that it
    will have.

    Bad:
        ==> defects/invoice-total.yaml <==
        found_by: a customer's upload
        where: src/total.py:41
        mechanism: one-fact-two-places
        blast_radius: 17 of 36 invoices
        cause: TODO
        fix: both call invoice_total()
        pinned_by: "none: the PDF has no test harness"

    Good:
        ==> defects/invoice-total.yaml <==
        found_by: a customer's upload
        where: src/total.py:41
        mechanism: one-fact-two-places
        blast_radius: 17 of 36 invoices
        cause: the PDF and the screen each worked out the total
        fix: both call invoice_total()
        pinned_by: "none: the PDF has no test harness"
    """
    yield from run.faults("defect-fields")
    project = run.project
    if len(project.entry_ids) >= len(project.entry_paths):
        return  # no id is repeated
    for path in project.entry_paths:
        first = project.entry_ids[stem(path)]
        if first == path or project.snapshot.find(first) == project.snapshot.find(path):
            continue
        message = f"the id `{stem(path)}` is also that of {first}"
        remedy = "rename one of the files"
        related = (Place(first, 1),)
        yield Finding("defect-fields", path, 1, message, remedy, related=related, key=message)


@check("blast-radius", ERROR)
def blast_radius(run: Run) -> Iterator[Finding]:
    """A blast radius with no count and no stated reason for that.

    "Some customers" cannot be ranked against another bug, and hides that nobody looked. Count what
    the bug hit, or write `unmeasured:` and why. Dates, versions and ticket numbers are not counts.

    Bad:
        ==> defects/invoice-total.yaml <==
        found_by: a customer's upload
        where: src/total.py:41
        mechanism: one-fact-two-places
        blast_radius: affects some customers
        cause: the PDF and the screen each worked out the total
        fix: both call invoice_total()
        pinned_by: "none: the PDF has no test harness"

    Good:
        ==> defects/invoice-total.yaml <==
        found_by: a customer's upload
        where: src/total.py:41
        mechanism: one-fact-two-places
        blast_radius: "unmeasured: invoices are deleted after a week"
        cause: the PDF and the screen each worked out the total
        fix: both call invoice_total()
        pinned_by: "none: the PDF has no test harness"
    """
    remedy = 'give a count, as in "17 of 36 invoices", or write "unmeasured: <why>" in quotes'
    for defect in run.project.defects:
        if defect.blast_radius and (fault := blast_radius_fault(defect.blast_radius)):
            line = defect.lines["blast_radius"]
            key = f"{defect.id}: {defect.blast_radius}"
            yield Finding(
                "blast-radius", defect.path, line, fault, remedy, key=key, span=WHOLE_FILE
            )
