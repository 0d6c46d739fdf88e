"""Running a test's command within the time limit, and leaving no process behind."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile

from scarlog.base.errors import ScarlogError
from scarlog.base.text import plural
from scarlog.matching.error_signature import COLOUR
from scarlog.prove.outcome import NOT_RUN, TIMED_OUT, Outcome, outcome_of
from scarlog.prove.reports.cases import Case
from scarlog.prove.runners.interface import Finished, Invocation, Workspace
from scarlog.store.pins.locate import Pin

# Go and cargo report in their output, so all of it is read.
_OUTPUT_BYTES_READ = 64 * 2**20
_OUTPUT_CHARACTERS_KEPT = 200_000


def execute(invocation: Invocation, workspace: Workspace, pin: Pin, seconds: int) -> Outcome:
    outcome = _run_test(invocation, workspace, pin, seconds)
    if not invocation.build or not outcome.lacks_module:
        return outcome
    build = _run(list(invocation.build), invocation, workspace, seconds)
    if isinstance(build, Outcome):
        return build
    if build.code:
        reason = f"{outcome.reason}; and `{' '.join(invocation.build)}` failed"
        return Outcome(NOT_RUN, reason, _shown(build.output, workspace))
    with contextlib.suppress(FileNotFoundError):
        os.remove(workspace.report)
    return _run_test(invocation, workspace, pin, seconds)


def _run_test(invocation: Invocation, workspace: Workspace, pin: Pin, seconds: int) -> Outcome:
    finished = _run(invocation.command, invocation, workspace, seconds)
    if isinstance(finished, Outcome):
        return finished
    output = _shown(invocation.readable(finished.output), workspace)
    try:
        cases = invocation.read_cases(finished)
    except ScarlogError as error:
        problem = error.message.replace(workspace.report, "it")
        outcome = Outcome(NOT_RUN, f"the runner's report is unusable: {problem}", output)
    else:
        if cases:
            cases = [_without_root(case, workspace) for case in cases]
        outcome = outcome_of(finished.code, output, cases, pin)
    had_stray_error = invocation.has_stray_errors and finished.code != 0
    reason = _shown(outcome.reason, workspace)
    return outcome._replace(reason=reason, had_stray_error=had_stray_error)


def _run(
    command: list[str], invocation: Invocation, workspace: Workspace, seconds: int
) -> Finished | Outcome:
    """An Outcome if the command did not run to its end."""
    folder = workspace.on_disk(invocation.folder)
    with tempfile.TemporaryFile(dir=workspace.cache) as log:
        try:
            child = subprocess.Popen(
                command,
                cwd=folder,
                env={**workspace.env, **invocation.env, "PWD": folder},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:  # the second is for a NUL in a test's name
            cause = getattr(error, "strerror", error)
            return Outcome(NOT_RUN, f"`{command[0]}` could not be started: {cause}")
        try:
            code: int | None = child.wait(seconds or None)
        except subprocess.TimeoutExpired:
            code = None
        finally:
            _stop(child)
        log.seek(max(0, os.fstat(log.fileno()).st_size - _OUTPUT_BYTES_READ))
        output = COLOUR.sub("", log.read().decode("utf-8", "replace"))
    if code is None:
        reason = f"it timed out after {plural(seconds, 'second')}"
        return Outcome(TIMED_OUT, reason, _shown(invocation.readable(output), workspace))
    return Finished(code, output)


def _without_root(case: Case, workspace: Workspace) -> Case:
    """A case's name may hold the tree's path, which differs in each run."""
    suites = tuple(_shown(suite, workspace) for suite in case.suites)
    classname = _shown(case.classname, workspace)
    return case._replace(name=_shown(case.name, workspace), classname=classname, suites=suites)


def _shown(text: str, workspace: Workspace) -> str:
    return text[-_OUTPUT_CHARACTERS_KEPT:].replace(workspace.root + os.sep, "")


def _stop(child: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.killpg(child.pid, signal.SIGKILL)
        elif child.poll() is None:  # its children can be found only while it lives
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True)
    child.kill()
    child.wait()
