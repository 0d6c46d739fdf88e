"""Filling a repository's own templates in a child process.

The sandbox counts steps, and one step such as `"x".center(10**10)` can take all the memory or time
there is. Only a process can be held to a limit on those.
"""

import contextlib
import faulthandler
import json
import os
import pickle
import subprocess
import sys
import tracemalloc
import weakref
from typing import Any

from scarlog.render.sandbox import MEMORY_LIMIT, Sandbox, TemplateFault

_SECONDS_PER_FILE = 10


class SandboxProcess:
    """A `Sandbox` in a child process. Requests are pickled, and each answer is a line of JSON."""

    def __init__(self, overrides: dict[str, str], packaged: str) -> None:
        # -P keeps the repository off the child's path, where a file could shadow a module.
        command = [sys.executable, "-P", "-m", __name__]
        env = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        self._process = subprocess.Popen(
            command,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        weakref.finalize(self, _stop, self._process)
        self._send((overrides, packaged))

    def fill(self, name: str, values: dict[str, Any]) -> str:
        assert self._process.stdout
        self._send((name, values))
        line = self._process.stdout.readline()
        if not line.endswith(b"\n"):
            raise TemplateFault(name, 1, "the template failed: it needs too much time or memory")
        answer = json.loads(line)
        if isinstance(answer, list):
            raise TemplateFault(*answer)
        return str(answer)

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # the child has ended, and `fill` then gets no answer
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()


def _stop(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError), process:
        process.kill()


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
    else:
        # Other systems do not enforce that limit. The sandbox then measures, which is slower.
        tracemalloc.start()


def _serve() -> None:
    overrides, packaged = pickle.load(sys.stdin.buffer)
    sandbox = Sandbox(overrides, packaged)
    _limit_memory()
    while True:
        name, values = pickle.load(sys.stdin.buffer)
        # This timer ends the process even inside a call into C.
        faulthandler.dump_traceback_later(_SECONDS_PER_FILE, exit=True)
        answer: object
        try:
            answer = sandbox.fill(name, values)
        except TemplateFault as fault:
            answer = [fault.template, fault.line, fault.message]
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    _serve()
