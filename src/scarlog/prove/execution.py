"""Running a test's command within the time limit, and leaving no process behind."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile

from scarlog.base.errors import ScarlogError
from scarlog.base.text import plural
from scarlog.prove.junit import Case, read_cases
from scarlog.prove.runners.arguments import runs_pytest
from scarlog.prove.runners.outcome import NOT_RUN, TIMED_OUT, Outcome, outcome_of
from scarlog.store.pins.locate import Pin

_OUTPUT_BYTES_KEPT = 200_000
_PYTEST_TESTS_FAILED = 1  # a higher exit code means that pytest itself could not go on


def execute(
    command: list[str], root: str, env: dict[str, str], report: str, pin: Pin, seconds: int
) -> Outcome:
    with tempfile.TemporaryFile(dir=os.path.dirname(root)) as log:
        try:
            child = subprocess.Popen(
                command,
                cwd=root,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        except OSError as error:
            return Outcome(NOT_RUN, f"`{command[0]}` could not be started: {error.strerror}")
        try:
            code: int | None = child.wait(seconds or None)
        except subprocess.TimeoutExpired:
            code = None
        finally:
            _stop(child)
        log.seek(max(0, os.fstat(log.fileno()).st_size - _OUTPUT_BYTES_KEPT))
        output = log.read().decode("utf-8", "replace").replace(root + os.sep, "")
    if code is None:
        return Outcome(TIMED_OUT, f"it timed out after {plural(seconds, 'second')}", output)
    cases = _reported_cases(report)
    if cases is None and _gave_up(command, report, code):
        cases = []
    outcome = outcome_of(code, output, cases, pin)
    return outcome._replace(reason=outcome.reason.replace(root + os.sep, ""))


def _reported_cases(report: str) -> list[Case] | None:
    """None if the runner wrote no report that can be read."""
    if not os.path.exists(report):
        return None
    try:
        return read_cases(report)
    except ScarlogError:
        return None


def _gave_up(command: list[str], report: str, code: int) -> bool:
    """Whether a runner that left no report ended before it ran any test."""
    if code == 0:
        return False
    if runs_pytest(command) and code > _PYTEST_TESTS_FAILED:
        return True
    return any(report in word for word in command)  # it was asked for a report


def _stop(child: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.killpg(child.pid, signal.SIGKILL)
        elif child.poll() is None:  # its children can be found only while it lives
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True)
    child.kill()
    child.wait()
