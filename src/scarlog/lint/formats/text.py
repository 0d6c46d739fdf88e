"""Findings for a person: the place, the line and the repair."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial

from scarlog.base.errors import Unreadable
from scarlog.base.printable import printable_line
from scarlog.base.text import plural, shorten
from scarlog.credentials.scan import redact
from scarlog.lint.engine import Report
from scarlog.lint.formats.screen import SCREEN_LINES, first_screen
from scarlog.lint.review.item import ReviewItem
from scarlog.model.findings import ERROR, WHOLE_FILE, Finding, Place, errors_among
from scarlog.vcs.snapshot import Snapshot

Paint = Callable[[str, str], str]  # takes a text and a colour's name
ReadLines = Callable[[str], list[str]]  # takes a path

_FOLD_ABOVE = 20  # items of one kind, in the reviewer's list
_QUOTE_WIDTH = 140
_MOST_QUOTED_LINES = 3
_DETAIL_WIDTH = 300
_NEVER_QUOTED = ("missing-defect", "secret")


def as_text(report: Report, snapshot: Snapshot, paint: Paint, fold: bool = True) -> str:
    @cache
    def read_lines(path: str) -> list[str]:
        try:
            return redact(snapshot.text(path)).split("\n")
        except Unreadable:
            return []

    def paragraph(finding: Finding) -> list[str]:
        return list(_finding_lines(finding, read_lines, paint))

    ending = summary(report)
    if fold:
        room = SCREEN_LINES - len(ending.split("\n"))
        paragraphs = first_screen(report.findings, paragraph, partial(_label, paint=paint), room)
    else:
        paragraphs = [paragraph(finding) for finding in report.findings]
    if report.review:
        lines = [f"  {line}" for line in review_lines(report.review, fold)]
        paragraphs.append([paint("For the reviewer:", "cyan"), *lines])
    return "\n\n".join([*map("\n".join, paragraphs), ending])


def review_lines(items: list[ReviewItem], fold: bool = True) -> Iterator[str]:
    """A long run of one kind is cut short, so that it cannot bury another."""
    shown, left_out = shortened_review(items, _FOLD_ABOVE if fold else len(items))
    for item in shown:
        detail = shorten(item.detail, _DETAIL_WIDTH) if fold else item.detail
        yield printable_line(f"{item.change:<8} {item.label}: {detail}")
    for (change, kind), count in left_out.items():
        yield f"{change:<8} {count:,} more of the kind `{kind}`, which `--all` lists"


def shortened_review(
    items: list[ReviewItem], most: int
) -> tuple[list[ReviewItem], Counter[tuple[str, str]]]:
    """The first items of each change and kind, and how many of each are left out."""
    shown = []
    excess: Counter[tuple[str, str]] = Counter()
    for item in items:
        excess[item.change, item.kind] = excess.get((item.change, item.kind), -most) + 1
        if excess[item.change, item.kind] <= 0:
            shown.append(item)
    return shown, +excess


def _label(check: str, severity: str, paint: Paint) -> str:
    return paint(f"{severity}[{check}]", "red" if severity == ERROR else "yellow")


def _finding_lines(finding: Finding, read_lines: ReadLines, paint: Paint) -> Iterator[str]:
    gutter_width = len(str(max(_quoted_lines(place)[-1] for place in finding.places)))
    gutter = " " * gutter_width

    def quote(place: Place) -> Iterator[str]:
        if finding.check in _NEVER_QUOTED:
            return
        for line in _quoted_lines(place):
            if source := _source_line(read_lines(place.path), line):
                number = paint(f"{line:>{gutter_width}} |", "blue")
                yield f"{number} {printable_line(source)}"

    yield f"{_label(finding.check, finding.severity, paint)}: {printable_line(finding.message)}"
    yield f"{gutter}{paint('-->', 'blue')} {printable_line(finding.path)}:{finding.line}"
    yield from quote(finding.places[0])
    for place in finding.related:
        note = f" ({printable_line(place.note)})" if place.note else ""
        yield f"{gutter}{paint(':::', 'blue')} {printable_line(place.path)}:{place.line}{note}"
        if place.span:
            yield from quote(place)
    yield f"{gutter} {paint('= help:', 'cyan')} {printable_line(finding.help)}"


def _quoted_lines(place: Place) -> range:
    """A finding may be about a whole paragraph, whose first line does not show the reason."""
    last = place.line
    is_passage = place.path.endswith((".md", ".mdc")) and place.span != WHOLE_FILE
    if is_passage and place.span and place.span[0] == place.line:
        last = min(max(place.span), place.line + _MOST_QUOTED_LINES - 1)
    return range(place.line, last + 1)


def _source_line(lines: list[str], number: int) -> str:
    if not 0 < number <= len(lines):
        return ""
    source = lines[number - 1].expandtabs(4).rstrip()
    if len(source) > _QUOTE_WIDTH:
        return source[: _QUOTE_WIDTH - len("...")] + "..."
    return source


def errors_and_warnings(report: Report) -> str:
    """As in "1 error and 2 warnings"."""
    errors = len(errors_among(report.findings))
    warnings = len(report.findings) - errors
    return f"{plural(errors, 'error')} and {plural(warnings, 'warning')}"


def summary(report: Report) -> str:
    if report.findings:
        text = f"Found {errors_and_warnings(report)}."
    elif report.over_budget or report.repaired:  # a hook prints these, and a later one may refuse
        text = "No new findings."
    else:
        text = "All checks passed."
    if report.only_observes and report.findings:
        text += " Nothing is refused, because the settings say `gate: observe`."
    if report.baselined:
        text += f" The baseline covers {plural(report.baselined, 'older finding')}"
        if report.over_budget:
            text += f", such as: {printable_line(report.over_budget[0].message)}"
        text += ". `scarlog check --no-baseline` lists what it covers."
    if report.repaired:
        repaired = plural(report.repaired, "baselined finding is", "baselined findings are")
        text += f"\n{repaired} gone: run `scarlog check --update-baseline` to keep it that way."
    return text
