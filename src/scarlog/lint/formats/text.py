"""Findings for a person: the place, the line and the repair."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache

from scarlog.base.errors import Unreadable
from scarlog.base.printable import printable_line
from scarlog.base.text import plural
from scarlog.credentials.scan import redact
from scarlog.lint.engine import Report
from scarlog.model.findings import ERROR, Finding
from scarlog.vcs.snapshot import Snapshot

FOLD_ABOVE, SHOWN_WHEN_FOLDED = 20, 5
_WIDTH = 140
Paint = Callable[[str, str], str]  # text and a colour's name


def as_text(report: Report, snapshot: Snapshot, paint: Paint, fold: bool = True) -> str:
    @cache
    def lines(path: str) -> list[str]:
        try:
            return redact(snapshot.text(path)).split("\n")
        except Unreadable:
            return []

    totals = Counter((finding.check, finding.severity) for finding in report.findings)
    seen: Counter[tuple[str, str]] = Counter()
    folded: dict[tuple[str, str], Counter[str]] = {}
    parts = []
    for finding in report.findings:
        kind = (finding.check, finding.severity)
        seen[kind] += 1
        if fold and totals[kind] > FOLD_ABOVE and seen[kind] > SHOWN_WHEN_FOLDED:
            folded.setdefault(kind, Counter())[finding.path] += 1
        else:
            parts.append("\n".join(_finding(finding, lines, paint)))
    parts += ["\n".join(_folded(kind, files, paint)) for kind, files in folded.items()]
    return "\n\n".join([*parts, summary(report)])


def _label(check: str, severity: str, paint: Paint) -> str:
    return paint(f"{severity}[{check}]", "red" if severity == ERROR else "yellow")


def _finding(finding: Finding, lines: Callable[[str], list[str]], paint: Paint) -> Iterator[str]:
    gutter = " " * len(str(max(place.line for place in finding.places)))

    def quote(path: str, line: int) -> Iterator[str]:
        source = (
            lines(path)[line - 1].expandtabs(4).rstrip() if 0 < line <= len(lines(path)) else ""
        )
        if source and finding.check not in ("missing-defect", "secret"):
            shown = printable_line(
                source if len(source) <= _WIDTH else source[: _WIDTH - 3] + "..."
            )
            yield f"{paint(f'{line:>{len(gutter)}} |', 'blue')} {shown}"

    yield f"{_label(finding.check, finding.severity, paint)}: {printable_line(finding.message)}"
    yield f"{gutter}{paint('-->', 'blue')} {printable_line(finding.path)}:{finding.line}"
    yield from quote(finding.path, finding.line)
    for place in finding.related:
        note = f" ({printable_line(place.note)})" if place.note else ""
        yield f"{gutter}{paint(':::', 'blue')} {printable_line(place.path)}:{place.line}{note}"
        if place.span:
            yield from quote(place.path, place.line)
    yield f"{gutter} {paint('= help:', 'cyan')} {printable_line(finding.help)}"


def _folded(kind: tuple[str, str], files: Counter[str], paint: Paint) -> Iterator[str]:
    yield f"{_label(*kind, paint)}: {files.total():,} more in {plural(len(files), 'file')}"
    yield from (f"  {count:>5,}  {printable_line(path)}" for path, count in files.most_common(5))
    yield f"  {paint('= help:', 'cyan')} `--all` lists them, and `scarlog explain {kind[0]}` says why they matter"


def summary(report: Report) -> str:
    errors = sum(finding.severity == ERROR for finding in report.findings)
    warnings = len(report.findings) - errors
    text = (
        f"Found {plural(errors, 'error')} and {plural(warnings, 'warning')}."
        if report.findings
        else "All checks passed."
    )
    if report.baselined:
        text += f" The baseline covers {plural(report.baselined, 'older finding')}."
    if report.repaired:
        text += (
            f"\n{plural(report.repaired, 'baselined finding is', 'baselined findings are')} gone: "
        )
        text += "run `scarlog check --update-baseline` to keep it that way."
    return text
