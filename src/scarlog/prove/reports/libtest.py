"""Reading what Rust's test harness prints. Its JSON and JUnit formats need a nightly compiler."""

import re

from scarlog.base.errors import ScarlogError
from scarlog.prove.reports.cases import FAILED, PASSED, SKIPPED, Case

_START = re.compile(r"(?m)^running \d+ tests?\r?$")
_TEST_LINE = re.compile(r"(?m)^test (.+?)(?: - should panic)? \.\.\. (ignored\b)?")
_TOTALS = re.compile(r"(?m)^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored")
# The list that comes just before the totals.
_FAILED_NAMES = re.compile(r"(?m)^failures:\n((?:    .+\n)+)\s*\Z")
_FIRST_DETAILS = "\nfailures:\n"
_OVERFLOW = re.compile(r"(?m)^thread '(\S+)'.* has overflowed its stack")


def lists_tests(output: str) -> bool:
    """`cargo test --quiet` prints only dots and totals."""
    return _TEST_LINE.search(output) is not None


def read_cases(output: str) -> list[Case]:
    """Cargo runs one program for each target, and each prints totals of its own."""
    cases = []
    for section in _START.split(output.replace("\r\n", "\n"))[1:]:
        cases += _cases_of_program(section)
    return cases


def _cases_of_program(section: str) -> list[Case]:
    totals = _TOTALS.search(section)
    if not totals:
        if overflow := _OVERFLOW.search(section):
            return [Case(overflow[1], FAILED, "it overflowed its stack")]
        raise ScarlogError("the test program ended before its totals", "run it on its own")
    section = section[: totals.start()]
    # The `ok` or `FAILED` on a test's line is not used: a child process may print in front of it.
    listed = _FAILED_NAMES.search(section)
    failed = [line.strip() for line in listed[1].splitlines()] if listed else []
    cases = []
    for name, ignored in _TEST_LINE.findall(section.partition(_FIRST_DETAILS)[0]):
        if name in failed:
            cases.append(Case(name, FAILED, _message(section, name)))
        else:
            cases.append(Case(name, SKIPPED if ignored else PASSED))
    statuses = [case.status for case in cases]
    counts = [statuses.count(status) for status in (PASSED, FAILED, SKIPPED)]
    if counts != list(map(int, totals.groups())):
        raise ScarlogError("the tests listed do not add up to the totals", "run it on its own")
    return cases


def _message(section: str, name: str) -> str:
    details = section.partition(f"---- {name} stdout ----\n")[2]
    panic = re.search(r"(?m)^thread '.* panicked at .*:\n", details)
    return details[panic.end() if panic else 0 :].partition("\n---- ")[0]
