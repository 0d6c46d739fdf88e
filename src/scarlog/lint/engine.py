"""Running the checks: findings, then grades, waivers and the baseline."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from scarlog.base.cache import digest
from scarlog.base.text import did_you_mean, normalise
from scarlog.credentials.scan import redact
from scarlog.lint.baseline import apply_baseline
from scarlog.lint.registry import all_checks
from scarlog.lint.run import Run
from scarlog.lint.waivers import without_waived
from scarlog.model.findings import ERROR, OFF, WARNING, Finding
from scarlog.store.instructions.names import is_personal


class Report(NamedTuple):
    findings: list[Finding]
    baselined: int = 0
    repaired: int = 0  # baseline entries that match nothing any more

    def failed(self, strict: bool = False) -> bool:
        return any(strict or finding.severity == ERROR for finding in self.findings)


def collect(run: Run, names: Collection[str] | None = None) -> list[Finding]:
    """The findings of the named checks, or of all, that are neither switched off nor waived."""
    grades = {name: grade.severity for name, grade in run.project.settings.checks.items()}
    found = list(_unknown_checks(run)) if names is None else []
    for check in all_checks().values():
        if grades.get(check.name) != OFF and (names is None or check.name in names):
            found += check.function(run)
    graded = [
        finding._replace(severity=grades.get(finding.check, finding.severity)) for finding in found
    ]
    kept = without_waived(
        run, [finding for finding in dict.fromkeys(graded) if finding.severity != OFF]
    )
    return _in_order([_without_personal_key(finding) for finding in kept])


def _without_personal_key(finding: Finding) -> Finding:
    """The baseline is committed, so it knows the text of a personal file by a digest."""
    if not finding.key or finding.size or not is_personal(finding.path):
        return finding
    return finding._replace(
        key=digest(normalise(finding.key)), other_keys=(finding.key, *finding.other_keys)
    )


def judge(run: Run, names: Collection[str] | None = None) -> Report:
    """What `collect` finds, less what the baseline covers."""
    found = collect(run, names)
    remaining, repaired = apply_baseline(run, found)
    run.project.cache.save()
    shown = [
        finding._replace(message=redact(finding.message), help=redact(finding.help))
        for finding in remaining
    ]
    return Report(_in_order(shown), len(found) - len(remaining), repaired if names is None else 0)


def commit_checks() -> list[str]:
    """The checks that need the commit's message."""
    return [check.name for check in all_checks().values() if check.reads_commits]


def _in_order(findings: list[Finding]) -> list[Finding]:
    return sorted(
        findings, key=lambda finding: (finding.path, finding.line, finding.check, finding.message)
    )


def _unknown_checks(run: Run) -> Iterator[Finding]:
    for name, grade in run.project.settings.checks.items():
        if name not in all_checks():
            remedy = did_you_mean(name, all_checks(), "`scarlog explain` lists the checks")
            yield Finding(
                "unreadable",
                run.project.layout.settings,
                grade.line,
                f"no check is named `{name}`",
                remedy,
                WARNING,
            )
