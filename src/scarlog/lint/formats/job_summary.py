"""The Markdown that `check --base` adds to the page of a pull request's job."""

import html
import re

from scarlog.base.printable import printable
from scarlog.base.text import plural, shorten
from scarlog.credentials.scan import redact
from scarlog.lint.engine import Report
from scarlog.lint.formats.text import errors_and_warnings, shortened_review
from scarlog.lint.run import Run
from scarlog.model.findings import ERROR

_MAX_ROWS = 10
_MAX_REVIEW_ROWS = 30  # of one kind
_CELL_LIMIT = 200  # characters
# Markdown's own signs, and what makes GitHub link a bare address.
_MARKUP = re.compile(r"[\\`*_\[\]|~$@#]|:(?=//)|(?<=www)\.")


def append_summary(place: str, report: Report, strict: bool) -> None:
    run = report.run
    outcome = "failed" if report.failed(strict) else "passed"
    if report.only_observes and report.has_failures(strict):
        outcome = "would fail without `gate: observe`"
    lines = [f"### scarlog: {outcome}, with {errors_and_warnings(report)}\n"]
    lines += _findings_table(report)
    lines += _review_table(report)
    lines += _new_defects_table(run)
    lines += _new_rules_table(run)
    lines.append(_launch_size(run))
    text = "\n".join(lines)
    with open(place, "a", encoding="utf-8") as stream:
        stream.write(f"\n{text}\n")


def _findings_table(report: Report) -> list[str]:
    rows = []
    for finding in sorted(report.findings, key=lambda finding: finding.severity != ERROR):
        label = f"{finding.severity}: {finding.check}"
        rows.append([label, f"{finding.path}:{finding.line}", finding.message, finding.help])
    return _table(["Finding", "Where", "What", "How to repair it"], rows)


def _review_table(report: Report) -> list[str]:
    shown, left_out = shortened_review(report.review or [], _MAX_REVIEW_ROWS)
    rows = [[item.change, item.label, item.detail] for item in shown]
    for (change, kind), count in left_out.items():
        rows.append([change, f"{count:,} more of the kind {kind}", ""])
    return _table(["For the reviewer", "What", "Detail"], rows, most=len(rows))


def _new_defects_table(run: Run) -> list[str]:
    project = run.project
    rows = []
    for defect in project.defects:
        if defect.id in run.before.entry_ids:
            continue
        shape = project.shape_of(defect.mechanism)
        mechanism = f"{shape} ({plural(len(project.by_mechanism[shape]), 'defect')} so far)"
        pins = ", ".join(pin.text for pin in defect.pinned_by)
        rows.append([defect.summary, mechanism, defect.blast_radius, pins])
    return _table(["New defect", "Mechanism", "Blast radius", "Pinned by"], rows)


def _new_rules_table(run: Run) -> list[str]:
    known = {rule.id for rule in run.before.rules}
    rows = []
    for rule in run.project.rules:
        if rule.id not in known:
            rows.append([rule.sentence, "yes" if rule.enforce else "no"])
    return _table(["New rule", "Enforced"], rows)


def _launch_size(run: Run) -> str:
    size = run.project.instructions.launch_bytes
    budget = run.project.settings.budget.launch_bytes
    growth = size - run.before.instructions.launch_bytes
    change = f"{growth:+,} with this change" if growth else "unchanged"
    return f"Loaded at launch: {size:,} of {budget:,} bytes, {change}."


def _table(heads: list[str], rows: list[list[str]], most: int = _MAX_ROWS) -> list[str]:
    if not rows:
        return []
    lines = [f"| {' | '.join(heads)} |", "|" + "---|" * len(heads)]
    for row in rows[:most]:
        lines.append(f"| {' | '.join(map(_escape_cell, row))} |")
    if len(rows) > most:
        lines.append(f"\nAnd {len(rows) - most:,} more.")
    lines.append("")
    return lines


def _escape_cell(text: str) -> str:
    """Text that stays text in a table's cell: no link, picture, tag, mention or emphasis."""
    text = printable(shorten(redact(text), _CELL_LIMIT))
    return html.escape(_MARKUP.sub(r"\\\g<0>", text), quote=False)
