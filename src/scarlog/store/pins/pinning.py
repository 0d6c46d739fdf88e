"""Whether what `pinned_by` names is a test that runs."""

import re
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.matching.guards import quotes_rules
from scarlog.model.findings import Finding
from scarlog.store.instructions.names import classify
from scarlog.store.pins.declared_tests import declarations_in, named_by, supports_tests
from scarlog.store.pins.languages.declaration import Declaration
from scarlog.store.pins.locate import (
    HOW_TO_PIN,
    Pin,
    listed_tests,
    locate,
    tests_beside_plain_pin,
    tests_in,
    why_missing,
)
from scarlog.store.project import Project

# What can be wrong with a pin. `DOUBTFUL` is a file that shows no sign of being a test.
MISSING = "missing"
NO_TEST = "no test"
DOUBTFUL = "doubtful"
OFF = "off"

_SAMPLE_FOLDER = r"(?:^|/)(?:testdata|_*fixtures_*|_*snapshots_*)/"
_DOCUMENT = r"(?i)\.(?:md|mdc|mdx|markdown|rst|adoc|txt)$|(?:^|/)(?:readme|licen[cs]e)$"
_CHECKING_FILE = (
    r"(?i)test|spec|check|verif|lint|e2e|smoke|bench|(?:^|/)(?:scripts?|tools?|ci|bin)/"
)
# A doctest, an example that Rust runs, a script, or an assertion of the file's own.
_MAY_CHECK_SOMETHING = r"(?m)^\W*>>> |^\s*(?://[/!] *)?```\w*$|__main__|\A#!|assert"
_CASE = r"\[(?P<parameter>.*)\]$|^[^/]*/(?P<subtest>.+)"


class PinFault(NamedTuple):
    kind: str
    problem: str
    remedy: str


def pin_fault(project: Project, text: str) -> PinFault | None:
    tests = tests_beside_plain_pin(project, text)
    if tests and not tests.any_off:  # the usual case
        return None
    if missing := why_missing(project, text):
        return PinFault(MISSING, *missing)
    for part in listed_tests(project, text) or [text]:
        pin = locate(project, part)
        if fault := _no_test(project, pin) or _switched_off(project, pin):
            return fault
    return None


def _no_test(project: Project, pin: Pin) -> PinFault | None:
    if pin.files and project.snapshot.is_folder(folder := pin.where.rstrip("/")):
        inside = project.snapshot.under(folder)
        if any(re.search(_CHECKING_FILE, path) or path.endswith(".rs") for path in inside):
            return None
        return PinFault(DOUBTFUL, f"`{pin.where}` holds no test", HOW_TO_PIN)
    if len(pin.files) != 1 or re.search(_SAMPLE_FOLDER, pin.files[0]):
        return None
    [path] = pin.files
    if project.layout.is_record(path) and quotes_rules(project.layout.prefix, path):
        return PinFault(NO_TEST, f"`{path}` is one of scarlog's records", HOW_TO_PIN)
    if classify(path) or classify(pin.where) or quotes_rules(project.layout.prefix, path):
        return PinFault(NO_TEST, f"`{pin.where}` holds instructions", HOW_TO_PIN)
    if supports_tests(path) or not _shows_no_test(project, path):
        return None
    return PinFault(DOUBTFUL, f"`{path}` holds no test", HOW_TO_PIN)


def _shows_no_test(project: Project, path: str) -> bool:
    """Of any other language or format we cannot tell."""
    try:
        text = project.snapshot.searchable_text(path)
    except Unreadable:
        return False
    if re.search(_DOCUMENT, path):
        return not re.search(r"(?m)^\W*>>> ", text)
    if re.search(_CHECKING_FILE, path) or re.search(_MAY_CHECK_SOMETHING, text):
        return False
    found = project.read(path, _read_declarations, INSTRUCTION_LIMIT)
    return found is not None and not _tests_among(found)


def _switched_off(project: Project, pin: Pin) -> PinFault | None:
    """A pin that stands for many tests, as a file does, holds while one of them runs."""
    all_declared = [tests_in(project, path) for path in pin.files]
    if not any(declared and declared.any_off for declared in all_declared):
        return None
    case = re.search(_CASE, pin.name)
    case_name = (case["parameter"] or case["subtest"]) if case else ""
    reasons = []
    for _, test in pinned_tests(project, pin):
        reasons.append(test.off or test.cases_off.get(case_name, ""))
    if not reasons or not all(reasons):
        return None
    problem = f"`{pin.name or pin.where}` is switched off by {reasons[0]}"
    return PinFault(OFF, problem, "make it run again, name another test, or write `none: <why>`")


def pinned_tests(project: Project, pin: Pin) -> list[tuple[str, Declaration]]:
    """Each test that the pin stands for, with its file."""
    if not pin.name and project.snapshot.is_folder(pin.where.rstrip("/")):
        return []
    tests = []
    for path in pin.files:
        found = declarations_of(project, path)
        named = named_by(path, pin.name, found) if pin.name else [Declaration((), 1, 1, True)]
        for one in named:
            members = [other for other in found if other.names[: len(one.names)] == one.names]
            tests += [(path, test) for test in (_tests_among(members) if one.is_group else [one])]
    return tests


def _tests_among(declarations: list[Declaration]) -> list[Declaration]:
    """A class that inherits stands for the tests that it may get from elsewhere."""
    return [one for one in declarations if one.inherits or not (one.is_group or one.is_helper)]


def declarations_of(project: Project, path: str) -> list[Declaration]:
    return project.read(path, _read_declarations, INSTRUCTION_LIMIT) or []


def _read_declarations(path: str, text: str, faults: list[Finding]) -> list[Declaration] | None:
    return declarations_in(path, text)
