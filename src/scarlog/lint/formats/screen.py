"""Which findings a person sees first: the most valuable, as many as fit on one screen."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby

from scarlog.base.printable import printable_line
from scarlog.base.text import plural
from scarlog.model.findings import ERROR, Finding

SCREEN_LINES = 60

Paragraph = list[str]
Label = Callable[[str, str], str]  # takes a check and a severity

# Within one severity. A check that is not listed stands at "*".
_BY_VALUE = (
    "secret",
    "missing-defect",
    "unreadable",
    "broken-import",
    "rule-broken",
    "*",
    "stale-path",
    "stale-script",
    "stale-version",
    "budget",
    "agents-budget",
    "task-budget",
    "duplicate-rule",
    "conflicting-rules",
    "similar-rule",
    "rule-form",
)
_ONLY_LIKELY = ("similar-rule", "conflicting-rules")  # as warnings
_MOST_LIKELY_SHOWN = 2  # of one such check, on a screen that cannot hold everything
_FEW = 8  # so many findings are all shown, however doubtful
_MOST_DOUBT = 0.15
_MOST_OF_ONE_FILE = 3
_MOST_FORM_FILES = 12
_MOST_LINE_NUMBERS = 8
_MOST_COUNT_LINES = 8


def first_screen(
    findings: list[Finding], paragraph: Callable[[Finding], Paragraph], label: Label, room: int
) -> list[Paragraph]:
    """`room` counts the empty line after each paragraph too."""
    ranked = sorted(findings, key=_rank)
    formless = _formless_by_file(ranked)
    others = [one for one in ranked if one.check != "rule-form" or one.path not in formless]
    form_lines = _form_lines(formless, label)
    room -= _height([form_lines])

    shown = _as_many_as_fit(others, paragraph, room)
    if len(shown) < len(others) or len(findings) > _FEW:
        room -= _height([_count_lines(others, label)])
        shown = _as_many_as_fit(list(_in_turns(others)), paragraph, room)
    left = [finding for finding in others if finding not in shown]
    paragraphs = [shown[finding] for finding in others if finding in shown]
    return [lines for lines in (*paragraphs, form_lines, _count_lines(left, label)) if lines]


def _rank(finding: Finding) -> tuple[bool, int, str, float]:
    value = _BY_VALUE.index(finding.check if finding.check in _BY_VALUE else "*")
    return finding.severity != ERROR, value, finding.check, finding.doubt


def _height(paragraphs: list[Paragraph]) -> int:
    return sum(len(lines) + 1 for lines in paragraphs if lines)


def _as_many_as_fit(
    findings: list[Finding], paragraph: Callable[[Finding], Paragraph], room: int
) -> dict[Finding, Paragraph]:
    shown = {}
    for finding in findings:
        lines = paragraph(finding)
        room -= _height([lines])
        if room < 0:
            break
        shown[finding] = lines
    return shown


def _in_turns(ranked: list[Finding]) -> Iterator[Finding]:
    """One finding of each check, then a second of each, so that no check fills the screen."""
    turns = []
    for (check, severity), group in groupby(ranked, lambda one: (one.check, one.severity)):
        chosen = list(_varied(group))
        if check in _ONLY_LIKELY and severity != ERROR:
            chosen = [one for one in chosen[:_MOST_LIKELY_SHOWN] if one.doubt <= _MOST_DOUBT]
        # A first warning of each check goes before a fourth error of one.
        head_start = 2.5 if severity == ERROR else 0
        turns += [(turn - head_start, finding) for turn, finding in enumerate(chosen)]
    for _, finding in sorted(turns, key=lambda pair: pair[0]):
        yield finding


def _varied(findings: Iterator[Finding]) -> Iterator[Finding]:
    """Without those that say nothing new: the same words again, or a second budget of one file."""
    messages = set()
    in_file: Counter[str] = Counter()
    later = []
    for finding in findings:
        if finding.check == "budget" and in_file[finding.path]:
            continue
        in_file[finding.path] += 1
        if finding.message in messages or in_file[finding.path] > _MOST_OF_ONE_FILE:
            later.append(finding)
        else:
            yield finding
        messages.add(finding.message)
    yield from (finding for finding in later if finding.severity == ERROR)


def _formless_by_file(findings: list[Finding]) -> dict[str, list[Finding]]:
    """The hand-written rules without the form, unless there is only one."""
    by_file: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.check == "rule-form" and not finding.path.endswith((".yaml", ".yml")):
            by_file.setdefault(finding.path, []).append(finding)
    if sum(map(len, by_file.values())) < 2:
        return {}
    return dict(sorted(by_file.items(), key=lambda item: -len(item[1])))


def _form_lines(by_file: dict[str, list[Finding]], label: Label) -> Paragraph:
    lines = []
    groups = list(by_file.values())
    for group in groups[:_MOST_FORM_FILES]:
        first = group[0]
        numbers = ", ".join(str(finding.line) for finding in group[:_MOST_LINE_NUMBERS])
        lines.append(
            f"{label(first.check, first.severity)}: {printable_line(first.path)} has "
            f"{plural(len(group), 'rule')} without never, always and because: "
            f"line {numbers}{', ...' if len(group) > _MOST_LINE_NUMBERS else ''}"
        )
    if rest := groups[_MOST_FORM_FILES:]:
        lines.append(f"  and {sum(map(len, rest)):,} more in {plural(len(rest), 'other file')}")
    return [*lines, f"  = help: {groups[0][0].help}"] if lines else []


def _count_lines(left: list[Finding], label: Label) -> Paragraph:
    lines = []
    for (check, severity), group in groupby(left, lambda one: (one.check, one.severity)):
        findings = list(group)
        paths = {finding.path for finding in findings}
        where = printable_line(findings[0].path) if len(paths) == 1 else plural(len(paths), "file")
        line = f"{label(check, severity)}: {len(findings):,} more in {where}"
        if repairs := sum(bool(finding.edits) for finding in findings):
            line += f", of which `scarlog check --fix` repairs {repairs:,}"
        lines.append(line)
    if len(lines) > _MOST_COUNT_LINES:
        lines[_MOST_COUNT_LINES:] = [f"  and {len(lines) - _MOST_COUNT_LINES} more kinds"]
    return [*lines, "  = help: `--all` lists every finding"] if lines else []
