"""Running a test's command within the time limit, and leaving no process behind."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile

from scarlog.base.errors import ScarlogError
from scarlog.base.text import plural
from scarlog.prove.junit import read_cases
from scarlog.prove.runners.arguments import program
from scarlog.prove.runners.outcome import NOT_RUN, TIMED_OUT, Outcome, outcome_of
from scarlog.store.pins.locate import Pin

_OUTPUT_KEPT = 200_000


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
        log.seek(max(0, os.fstat(log.fileno()).st_size - _OUTPUT_KEPT))
        output = log.read().decode("utf-8", "replace").replace(root + os.sep, "")
    if code is None:
        return Outcome(TIMED_OUT, f"it timed out after {plural(seconds, 'second')}", output)
    try:
        cases = read_cases(report) if os.path.exists(report) else None
    except ScarlogError:
        cases = None
    is_pytest = "pytest" in map(program, command[:3])
    if (
        cases is None
        and code
        and ((is_pytest and code > 1) or any(report in word for word in command))
    ):
        cases = []  # the runner gave up before it ran anything
    outcome = outcome_of(code, output, cases, pin)
    return outcome._replace(reason=outcome.reason.replace(root + os.sep, ""))


def _stop(child: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.killpg(child.pid, signal.SIGKILL)
        elif child.poll() is None:  # its children can be found only while it lives
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True)
    child.kill()
    child.wait()
