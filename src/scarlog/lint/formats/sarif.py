"""Findings as SARIF 2.1.0, with the properties that GitHub's code scanning requires."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from scarlog import __version__
from scarlog.base.digests import digest
from scarlog.base.text import shorten
from scarlog.credentials.scan import redact
from scarlog.lint.engine import Report
from scarlog.lint.registry import Check, all_checks
from scarlog.model.findings import Finding, Place

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_DESCRIPTION_LENGTH = 1024  # GitHub's limit


def as_sarif(report: Report) -> str:
    rules = [_rule(check) for check in all_checks().values()]
    run = {
        "tool": {"driver": {"name": "scarlog", "version": __version__, "rules": rules}},
        "results": list(map(_result, report.findings, _fingerprints(report.findings))),
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(check: Check) -> dict[str, Any]:
    description, _, _ = check.manual.partition("\nBad:\n")
    return {
        "id": check.name,
        "shortDescription": {"text": check.summary},
        "fullDescription": {"text": shorten(description, _DESCRIPTION_LENGTH)},
        "help": {"text": check.manual},
    }


def _fingerprints(findings: list[Finding]) -> Iterator[str]:
    """What tells a finding from the others, and stays the same when its lines move."""
    seen: Counter[str] = Counter()
    for finding in findings:
        # The numbers in a message are lines, sizes and counts, which change while a finding stays.
        identity = finding.key or re.sub(r"\d[\d,]*", "", finding.message)
        fingerprint = digest(finding.check, finding.path, redact(identity))
        seen[fingerprint] += 1
        yield f"{fingerprint}:{seen[fingerprint]}"


def _result(finding: Finding, fingerprint: str) -> dict[str, Any]:
    related = []
    for number, place in enumerate(finding.related):
        related.append({"id": number, **_location(place)})
    return {
        "ruleId": finding.check,
        "ruleIndex": list(all_checks()).index(finding.check),
        "level": finding.severity,
        "message": {"text": f"{finding.message}\nhelp: {finding.help}"},
        "locations": [_location(finding)],
        "relatedLocations": related,
        # GitHub matches alerts between runs by this name, and by no other.
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


def _location(place: Finding | Place) -> dict[str, Any]:
    artifact = {"uri": quote(place.path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": place.line}}}
