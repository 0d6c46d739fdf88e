"""What one run of a test showed: from the runner's JUnit report where there is one, or else from its output."""

import re
from typing import NamedTuple

from scarlog.matching.error_signature import COLOUR
from scarlog.prove.junit import ERRORED, FAILED, PASSED, Case, Cases
from scarlog.store.pins.locate import Pin

NOT_RUN, TIMED_OUT = "not run", "timed out"
_NOT_IMPORTED = (
    r"No module named|cannot import name|Cannot find (?:module|package)|"
    r"ERR_MODULE_NOT_FOUND|does not provide an export named|Named export .* not found"
)
_NOT_BUILT = re.compile(
    rf"(?m)^.*(?:{_NOT_IMPORTED}|\[(?:build|setup) failed\]|could not compile|error TS\d+|COMPILATION ERROR|"
    r"Compilation failed|Test suite failed to run|Failed to (?:load|resolve)|\bLoadError\b|Could not find '|"
    r"\b(?:Import|Indentation)Error:|\bSyntaxError\b(?!.*JSON)|Missing script|No rule to make target).*"
)
_NONE_RAN = re.compile(
    r"(?im)no tests? (?:to run|ran|found|files? found|were (?:found|executed))|\[no test files\]|^Ran 0 tests|"
    r"^[#ℹ] pass 0\n[#ℹ] fail 0|^\s*0 (?:passing(?![\s\S]*\d failing)|examples)|^OK \(skipped=|^--- SKIP|"
    r"^\s*Tests:?\s+\d+ (?:skipped|todo)(?:, \d+ total| \(\d+\))|test result: ok\. 0 passed"
)
_SOME_RAN = re.compile(
    r"(?m)test result: \w+\. [1-9]|^\s*--- (?:PASS|FAIL)|^ok .*\ds$|^Ran (?:[2-9]|\d\d+) tests"
)
_ABSENT = re.compile(
    r"has no attribute '(\w+)'|name '(\w+)' is not defined|unexpected keyword argument '(\w+)'|"
    r"(\w+)\)? is not (?:a function|a constructor|defined)"
)


class Outcome(NamedTuple):
    status: str  # PASSED, FAILED, NOT_RUN or TIMED_OUT
    reason: str = ""
    output: str = ""

    @property
    def absent_name(self) -> str:
        """The function, class or argument for want of which the test failed."""
        found = _ABSENT.search(self.reason or self.output)
        return found[found.lastindex or 0] if found else ""


def outcome_of(code: int, output: str, cases: list[Case] | None, pin: Pin) -> Outcome:
    output = COLOUR.sub("", output)
    unbuilt = _NOT_BUILT.search("\n".join([output, *(case.message for case in cases or ())]))
    not_built = (
        f"it could not be built or imported: {unbuilt[0].strip().removeprefix('E ').strip()}"
        if unbuilt
        else ""
    )
    if cases is None:
        if code in (126, 127):
            return Outcome(NOT_RUN, "the runner could not be started", output)
        if _NONE_RAN.search(output) and not _SOME_RAN.search(output):
            return Outcome(NOT_RUN, not_built or "no test was collected, or it was skipped", output)
        return Outcome(
            PASSED if code == 0 else NOT_RUN if unbuilt else FAILED, not_built * bool(code), output
        )
    ours = Cases(cases).of(pin) if pin.name and pin.files else cases
    for case in [case for case in ours if case.status == FAILED]:
        # Node and Vitest report a file that does not load as a failed test with the file's name.
        whole_file = any(case.name.endswith(file) for file in pin.files)
        if not (unbuilt and (whole_file or re.search(_NOT_IMPORTED, case.message))):
            return Outcome(
                FAILED, "" if whole_file else case.message.strip().partition("\n")[0], output
            )
    if broken := [case for case in ours if case.status in (FAILED, ERRORED)]:
        first = broken[0].message.strip().partition("\n")[0]
        return Outcome(NOT_RUN, not_built or f"it could not be set up: {first}", output)
    if any(case.status == PASSED for case in ours):
        return Outcome(PASSED, "", output)
    return Outcome(
        NOT_RUN, "it was skipped" if ours else not_built or "no test was collected", output
    )
