"""Running scarlog's entry points inside the test process, which is many times quicker."""

import contextlib
import io
import os
import subprocess
from unittest import mock

from scarlog.base.errors import ScarlogError
from scarlog.bundling.compiler import compile_for_hook
from scarlog.cli.main import run
from scarlog.hook_main import HANDLERS
from scarlog.hooks.runner import answer


def _stream(text=""):
    data = io.BytesIO(text.encode())
    return io.TextIOWrapper(data, encoding="utf-8", errors="backslashreplace", write_through=True)


def _call(function, cwd, env, stdin):
    """Call it as if it were a process of its own."""
    stdout = _stream()
    stderr = _stream()
    code = 0
    with (
        contextlib.chdir(cwd),
        mock.patch.dict(os.environ, env),
        mock.patch("sys.stdin", _stream(stdin)),
        contextlib.redirect_stdout(stdout),
        contextlib.redirect_stderr(stderr),
    ):
        try:
            function()
        except SystemExit as end:
            code = end.code or 0
    stdout.seek(0)
    stderr.seek(0)
    return subprocess.CompletedProcess([], code, stdout.read(), stderr.read())


def run_command(arguments, cwd, env, stdin):
    """As `scarlog ARGUMENTS`."""
    return _call(lambda: run(arguments), cwd, env, stdin)


def run_hook(cwd, env, stdin, arguments=()):
    """As `scarlog-hook`, with the bundles compiled in this process too."""
    with mock.patch("scarlog.hooks.rebuilding.rebuild", _compile):
        return _call(
            lambda: print(answer(stdin.encode, HANDLERS, arguments), end=""), cwd, env, stdin
        )


def _compile(root, name):
    try:
        compile_for_hook(root, name)
    except OSError as error:
        raise ScarlogError(str(error)) from None
