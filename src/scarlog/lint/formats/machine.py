"""Findings for programs: JSON, and GitHub's workflow commands."""

import json
from typing import Any

from scarlog.base.printable import printable
from scarlog.lint.engine import Report
from scarlog.lint.formats.text import review_lines, summary
from scarlog.model.findings import Finding


def as_json(report: Report) -> str:
    findings = [_json_finding(finding) for finding in report.findings]
    data = {"findings": findings, "baselined": report.baselined}
    if report.fixed is not None:
        data["fixed"] = [one._asdict() for one in report.fixed]
    if report.review is not None:
        data["review"] = [item._asdict() for item in report.review]
    return json.dumps(data, indent=2)


def _json_finding(finding: Finding) -> dict[str, Any]:
    return {
        "check": finding.check,
        "severity": finding.severity,
        "path": finding.path,
        "line": finding.line,
        "message": finding.message,
        "help": finding.help,
        "related": [{"path": place.path, "line": place.line} for place in finding.related],
    }


def as_github(report: Report) -> str:
    """Errors come first, because GitHub shows only the first few annotations of a step."""
    rows = []
    for finding in sorted(report.findings, key=lambda finding: finding.severity):
        related = "".join(f"\nsee {place.path}:{place.line}" for place in finding.related)
        text = _escape_for_github(f"{finding.located}{related}\nhelp: {finding.help}")
        file = _escape_for_github(finding.path).replace(":", "%3A").replace(",", "%2C")
        properties = f"file={file},line={finding.line},title=scarlog ({finding.check})"
        rows.append(f"::{finding.severity} {properties}::{text}")
    if report.review:
        text = _escape_for_github("\n".join(review_lines(report.review)))
        rows.append(f"::notice title=scarlog (for the reviewer)::{text}")
    return "\n".join([*rows, summary(report)])


def _escape_for_github(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")
