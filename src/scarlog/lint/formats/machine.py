"""Findings for programs: JSON, GitHub's workflow commands and SARIF."""

import json
from typing import Any

from scarlog import __version__
from scarlog.base.printable import printable
from scarlog.lint.engine import Report
from scarlog.lint.formats.text import review_lines, summary
from scarlog.lint.registry import Check, all_checks
from scarlog.model.findings import Finding, Place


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


def as_sarif(report: Report) -> str:
    rules = [_sarif_rule(check) for check in all_checks().values()]
    run = {
        "tool": {"driver": {"name": "scarlog", "version": __version__, "rules": rules}},
        "results": [_sarif_result(finding) for finding in report.findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)


def _sarif_rule(check: Check) -> dict[str, Any]:
    return {
        "id": check.name,
        "shortDescription": {"text": check.summary},
        "help": {"text": check.manual},
    }


def _sarif_result(finding: Finding) -> dict[str, Any]:
    related = []
    for number, place in enumerate(finding.related):
        related.append({"id": number, **_sarif_location(place)})
    return {
        "ruleId": finding.check,
        "ruleIndex": list(all_checks()).index(finding.check),
        "level": finding.severity,
        "message": {"text": f"{finding.message}\nhelp: {finding.help}"},
        "locations": [_sarif_location(finding)],
        "relatedLocations": related,
    }


def _sarif_location(place: Finding | Place) -> dict[str, Any]:
    from urllib.parse import quote

    artifact = {"uri": quote(place.path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": place.line}}}
