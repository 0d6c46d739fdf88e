"""Findings for programs: JSON, GitHub's workflow commands and SARIF."""

import json
from typing import Any

from scarlog import __version__
from scarlog.base.printable import printable
from scarlog.lint.engine import Report
from scarlog.lint.formats.text import summary
from scarlog.lint.registry import all_checks
from scarlog.model.findings import Finding, Place


def as_json(report: Report) -> str:
    findings = [
        {
            "check": finding.check,
            "severity": finding.severity,
            "path": finding.path,
            "line": finding.line,
            "message": finding.message,
            "help": finding.help,
            "related": [{"path": place.path, "line": place.line} for place in finding.related],
        }
        for finding in report.findings
    ]
    return json.dumps({"findings": findings, "baselined": report.baselined}, indent=2)


def as_github(report: Report) -> str:
    """Errors come first, because GitHub shows only the first few annotations of a step."""
    rows = []
    for finding in sorted(report.findings, key=lambda finding: finding.severity):
        related = "".join(f"\nsee {place.path}:{place.line}" for place in finding.related)
        text = _command_text(f"{finding.located}{related}\nhelp: {finding.help}")
        file = _command_text(finding.path).replace(":", "%3A").replace(",", "%2C")
        rows.append(
            f"::{finding.severity} file={file},line={finding.line},title=scarlog ({finding.check})::{text}"
        )
    return "\n".join([*rows, summary(report)])


def _command_text(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")


def as_sarif(report: Report) -> str:
    checks = list(all_checks().values())
    rules = [
        {
            "id": check.name,
            "shortDescription": {"text": check.summary},
            "help": {"text": check.manual},
        }
        for check in checks
    ]
    results = [
        {
            "ruleId": finding.check,
            "ruleIndex": list(all_checks()).index(finding.check),
            "level": finding.severity,
            "message": {"text": f"{finding.message}\nhelp: {finding.help}"},
            "locations": [_location(finding)],
            "relatedLocations": [
                {"id": n, **_location(place)} for n, place in enumerate(finding.related)
            ],
        }
        for finding in report.findings
    ]
    run = {
        "tool": {"driver": {"name": "scarlog", "version": __version__, "rules": rules}},
        "results": results,
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)


def _location(place: Finding | Place) -> dict[str, Any]:
    from urllib.parse import quote

    artifact = {"uri": quote(place.path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": place.line}}}
