"""What one run of a test showed: from the runner's report, or else from its output."""

import re
from typing import NamedTuple

from scarlog.prove.reports.cases import ERRORED, FAILED, PASSED, Case
from scarlog.store.pins.locate import Pin

NOT_RUN = "not run"
TIMED_OUT = "timed out"
_COULD_NOT_START = (126, 127)  # a shell's exit codes for "not executable" and "not found"

_IMPORT_ERRORS = (
    # Python
    "No module named",
    "cannot import name",
    # Node
    "Cannot find (?:module|package)",
    "(?<!new )ERR_MODULE_NOT_FOUND",  # Node also quotes the line that throws it
    "does not provide an export named",
    "Named export .* not found",
    "Failed to (?:load url|resolve import|resolve entry)",  # Vitest
)
_BUILD_ERRORS = (
    *_IMPORT_ERRORS,
    r"\[(?:build|setup) failed\]",  # Go
    "could not compile",  # Cargo
    r"error TS\d+",  # TypeScript
    "COMPILATION ERROR",  # Maven
    "Compilation (?:failed|error)",  # Gradle
    "Could not resolve all ",  # Gradle
    r"^\[ERROR\].*(?:could not be resolved|Could not resolve)",  # Maven
    "Test suite failed to run",  # Jest
    "Failed to (?:load|resolve)",  # Vitest
    r"\bLoadError\b",  # Ruby
    "Could not find '",  # Node
    r"\b(?:Import|Indentation)Error:",  # Python
    r"\bSyntaxError\b(?!.*JSON)",  # `JSON.parse` throws one too, in a test that does run
    "Missing script",  # npm
    "No rule to make target",  # make
)
_SIGNS_OF_NO_TEST = (
    "no tests? (?:to run|ran|found|files? found|were (?:found|executed))",
    r"\[no test files\]",  # Go
    "^Ran 0 tests",  # unittest
    r"^[#ℹ] pass 0\n[#ℹ] fail 0",  # Node
    r"^\s*0 (?:passing(?![\s\S]*\d failing)|examples)",  # Mocha and RSpec
    r"^OK \(skipped=",  # unittest
    "^--- SKIP",  # Go
    r"^\s*Tests:?\s+\d+ (?:skipped|todo)(?:, \d+ total| \(\d+\))",  # Jest and Vitest
    r"test result: ok\. 0 passed",  # Cargo
)
_SIGNS_OF_A_TEST = (
    r"test result: \w+\. (?:[1-9]|0 passed; [1-9])",  # Cargo, which has totals for each target
    r"^\s*--- (?:PASS|FAIL)",  # Go
    r"^ok .*\ds$",  # Go
    r"^Ran (?:[2-9]|\d\d+) tests",  # unittest
)
_MISSING_NAME_ERRORS = (
    # Python
    r"has no attribute '(\w+)'",
    r"name '(\w+)' is not defined",
    r"unexpected keyword argument '(\w+)'",
    # JavaScript
    r"(\w+)\)? is not (?:a function|a constructor|defined)",
)

_IMPORT_ERROR = "|".join(_IMPORT_ERRORS)
_BUILD_ERROR_LINE = re.compile(f"^.*(?:{'|'.join(_BUILD_ERRORS)}).*", re.MULTILINE)
# These say more than the line with which a build ends.
_COMPILER_ERRORS = (r"^error\[E\d+\]", r"^\S+\.go:\d+:\d+: ")
_CAUSE_LINE = re.compile(f"(?m)^.*(?:{'|'.join((*_IMPORT_ERRORS, *_COMPILER_ERRORS))}).*")
_NONE_RAN = re.compile("|".join(_SIGNS_OF_NO_TEST), re.IGNORECASE | re.MULTILINE)
_SOME_RAN = re.compile("|".join(_SIGNS_OF_A_TEST), re.MULTILINE)
_MISSING_NAME = re.compile("|".join(_MISSING_NAME_ERRORS))


class Outcome(NamedTuple):
    status: str  # PASSED, FAILED, NOT_RUN or TIMED_OUT
    reason: str = ""
    output: str = ""
    help: str = ""
    had_stray_error: bool = False  # see `Invocation.has_stray_errors`
    cases: frozenset[tuple[str, ...]] = frozenset()  # those with this status, where that is known

    @property
    def lacks_module(self) -> bool:
        return self.status == NOT_RUN and re.search(_IMPORT_ERROR, self.reason) is not None

    @property
    def missing_name(self) -> str:
        """The function, class or argument that did not exist, if that is why the test failed."""
        found = _MISSING_NAME.search(self.reason or self.output)
        if not found or not found.lastindex:
            return ""
        return found[found.lastindex]


def outcome_of(code: int, output: str, cases: list[Case] | None, pin: Pin) -> Outcome:
    """`cases` are those of the pinning test, or None if there is no report."""
    build_error = _build_error(output, cases or [])
    if cases is None:
        outcome = _from_output(code, output, build_error)
    else:
        outcome = _from_report(cases, pin, build_error)
    return outcome._replace(output=output)


def _build_error(output: str, cases: list[Case]) -> str:
    """Why the code could not be built or imported. Empty if there is no sign of that."""
    messages = [case.message for case in cases]
    text = "\n".join([output, *messages])
    found = _BUILD_ERROR_LINE.search(text)
    if not found:
        return ""
    found = _CAUSE_LINE.search(text) or found
    line = found[0].strip().removeprefix("E ").strip()  # pytest starts an error's lines with `E `
    return f"it could not be built or imported: {line}"


def _from_output(code: int, output: str, build_error: str) -> Outcome:
    if code in _COULD_NOT_START:
        return Outcome(NOT_RUN, "the runner could not be started")
    if _NONE_RAN.search(output) and not _SOME_RAN.search(output):
        return Outcome(NOT_RUN, build_error or "no test was collected, or it was skipped")
    if code == 0:
        return Outcome(PASSED)
    if build_error:
        return Outcome(NOT_RUN, build_error)
    return Outcome(FAILED)


def _from_report(cases: list[Case], pin: Pin, build_error: str) -> Outcome:
    if not cases:
        return Outcome(NOT_RUN, build_error or "no test was collected")
    for case in cases:
        if case.status != FAILED:
            continue
        # Node and Vitest report a file that does not load as a failed test with the file's name.
        is_whole_file = case.name.endswith(pin.files)
        if build_error and (is_whole_file or re.search(_IMPORT_ERROR, case.message)):
            continue
        if is_whole_file:
            return Outcome(FAILED)
        return Outcome(FAILED, case.summary, cases=_with_status(cases, FAILED))
    for case in cases:
        if case.status in (FAILED, ERRORED):
            return Outcome(NOT_RUN, build_error or f"it could not be set up: {case.summary}")
    if passed := _with_status(cases, PASSED):
        return Outcome(PASSED, cases=passed)
    return Outcome(NOT_RUN, "it was skipped")


def _with_status(cases: list[Case], status: str) -> frozenset[tuple[str, ...]]:
    return frozenset(case.identity for case in cases if case.status == status)
