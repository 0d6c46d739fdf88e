"""Compiling a bundle again when it is out of date."""

import subprocess
import sys

from scarlog.base.errors import ScarlogError

REBUILD_SECONDS = 15


def start_rebuild(
    root: str, name: str, stderr: int = subprocess.DEVNULL
) -> "subprocess.Popen[bytes]":
    """The compiler is a process of its own, which outlives the hook."""
    # -P keeps the repository's files off its path, where they could stand in for a module.
    command = [sys.executable, "-P", "-m", "scarlog.bundling.compiler", root, name]
    return subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=stderr,
        start_new_session=True,
    )


def rebuild(root: str, name: str) -> None:
    compiler = start_rebuild(root, name, stderr=subprocess.PIPE)
    try:
        _, stderr = compiler.communicate(timeout=REBUILD_SECONDS)
    except subprocess.TimeoutExpired:
        raise ScarlogError("compiling them takes long, and goes on in the background") from None
    if compiler.returncode:
        last_line = stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
        raise ScarlogError(last_line or f"the compiler ended with {compiler.returncode}")
