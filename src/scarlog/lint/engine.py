"""One run of the checks: their findings, then the settings' grades, waivers and the baseline."""

from collections.abc import Collection, Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from scarlog.base.digests import digest
from scarlog.base.text import did_you_mean
from scarlog.credentials.scan import redact
from scarlog.lint.baseline import apply_baseline
from scarlog.lint.registry import all_checks
from scarlog.lint.review.item import ReviewItem
from scarlog.lint.run import Run
from scarlog.lint.waivers import without_waived
from scarlog.matching.words import normalise
from scarlog.model.findings import OFF, WARNING, Finding, errors_among
from scarlog.store.instructions.names import is_personal


class Fixed(NamedTuple):
    """One thing that `check --fix` did."""

    check: str
    path: str
    line: int
    message: str

    @property
    def located(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"


class Report(NamedTuple):
    run: Run
    findings: list[Finding]
    baselined: int = 0
    repaired: int = 0  # baseline entries that match nothing any more
    over_budget: tuple[Finding, ...] = ()  # of those that the baseline covers
    only_observes: bool = False  # it comes from a gate, and the settings say `gate: observe`
    fixed: list[Fixed] | None = None  # under `--fix`
    review: list[ReviewItem] | None = None  # of a pull request

    def has_failures(self, strict: bool = False) -> bool:
        return bool(self.findings if strict else errors_among(self.findings))

    def failed(self, strict: bool = False) -> bool:
        return self.has_failures(strict) and not self.only_observes


def collect(run: Run, names: Collection[str] | None = None) -> list[Finding]:
    """The findings of the named checks, or of all, that are neither switched off nor waived."""
    grades = {name: grade.severity for name, grade in run.project.settings.checks.items()}
    found: list[Finding] = []
    if names is None:
        names = all_checks()
        found += _unknown_checks(run)
    for check in all_checks().values():
        if check.name in names and grades.get(check.name) != OFF:
            found += check.function(run)
    graded = []
    for finding in found:
        severity = grades.get(finding.check, finding.severity)
        if severity == finding.severity:
            graded.append(finding)
        elif severity != OFF:
            graded.append(finding._replace(severity=severity))
    distinct = list(dict.fromkeys(graded))
    kept = without_waived(run, distinct)
    return _in_order(map(_without_personal_key, kept))


def judge(run: Run, names: Collection[str] | None = None) -> Report:
    """What `collect` finds, less what the baseline covers."""
    found = collect(run, names)
    remaining, repaired = apply_baseline(run, found)
    if names is not None:  # the entries of the other checks only seem to be repaired
        repaired = 0
    findings = _in_order(map(_redacted, remaining))
    reported_keys = {finding.key for finding in remaining}
    over_budget = [one for one in found if one.check == "budget" and one.key not in reported_keys]
    return Report(run, findings, len(found) - len(remaining), repaired, tuple(over_budget))


def judge_without_baseline(run: Run, names: Collection[str] | None = None) -> Report:
    return Report(run, list(map(_redacted, collect(run, names))))


def _without_personal_key(finding: Finding) -> Finding:
    """The baseline is committed, so it knows the text of a personal file only by a digest."""
    if not finding.key or finding.size or not is_personal(finding.path):
        return finding
    other_keys = (finding.key, *finding.other_keys)
    return finding._replace(key=digest(normalise(finding.key)), other_keys=other_keys)


def _redacted(finding: Finding) -> Finding:
    return finding._replace(message=redact(finding.message), help=redact(finding.help))


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=attrgetter("path", "line", "check", "message"))


def _unknown_checks(run: Run) -> Iterator[Finding]:
    path = run.project.layout.settings
    for name, grade in run.project.settings.checks.items():
        if name not in all_checks():
            message = f"no check is named `{name}`"
            remedy = did_you_mean(name, all_checks(), "`scarlog explain` lists the checks")
            yield Finding("unreadable", path, grade.line, message, remedy, WARNING)
