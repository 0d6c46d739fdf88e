"""The Markdown that `check --base` adds to the page of a pull request's job."""

import re
from collections.abc import Iterator

from scarlog.base.printable import printable
from scarlog.base.text import plural, shorten
from scarlog.credentials.scan import redact
from scarlog.lint.engine import Report
from scarlog.lint.run import Run
from scarlog.model.findings import ERROR

_SHOWN = 10


def append_summary(place: str, run: Run, report: Report, strict: bool) -> None:
    text = "\n".join([*_findings(report, strict), *_records(run), _launch(run)])
    with open(place, "a", encoding="utf-8") as stream:
        stream.write(f"\n{text}\n")


def _plain(text: str, limit: int = 200) -> str:
    """Text that stays text in a table's cell: no link, picture, tag, mention or emphasis."""
    text = re.sub(
        r"[\\`*_\[\]|~$@#]|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(shorten(redact(text), limit))
    )
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _table(heads: tuple[str, ...], rows: list[tuple[str, ...]]) -> Iterator[str]:
    if rows:
        yield f"| {' | '.join(heads)} |\n|{'---|' * len(heads)}"
        yield from (f"| {' | '.join(map(_plain, row))} |" for row in rows[:_SHOWN])
        yield f"\nAnd {len(rows) - _SHOWN:,} more.\n" if len(rows) > _SHOWN else ""


def _findings(report: Report, strict: bool) -> Iterator[str]:
    errors = sum(finding.severity == ERROR for finding in report.findings)
    counts = f"{plural(errors, 'error')} and {plural(len(report.findings) - errors, 'warning')}"
    yield f"### scarlog: {'failed' if report.failed(strict) else 'passed'}, with {counts}\n"
    worst_first = sorted(report.findings, key=lambda finding: finding.severity != ERROR)
    rows: list[tuple[str, ...]] = [
        (f"{f.severity}: {f.check}", f"{f.path}:{f.line}", f.message, f.help) for f in worst_first
    ]
    yield from _table(("Finding", "Where", "What", "How to repair it"), rows)


def _records(run: Run) -> Iterator[str]:
    project, before = run.project, run.before
    rows: list[tuple[str, ...]] = []
    for defect in [defect for defect in project.defects if defect.id not in before.entry_ids]:
        shape = project.shape_of(defect.mechanism)
        seen = f"{shape} ({plural(len(project.by_mechanism[shape]), 'defect')} so far)"
        rows.append(
            (
                defect.summary,
                seen,
                defect.blast_radius,
                ", ".join(pin.text for pin in defect.pinned_by),
            )
        )
    yield from _table(("New defect", "Mechanism", "Blast radius", "Pinned by"), rows)
    known = {rule.id for rule in before.rules}
    new = [rule for rule in project.rules if rule.id not in known]
    rows = [(rule.sentence, "yes" if rule.enforce else "no") for rule in new]
    yield from _table(("New rule", "Enforced"), rows)


def _launch(run: Run) -> str:
    now = run.project.instructions.launch_bytes
    growth = now - run.before.instructions.launch_bytes
    change = f"{growth:+,} with this change" if growth else "unchanged"
    return f"Loaded at launch: {now:,} of {run.project.settings.budget.launch_bytes:,} bytes, {change}."
