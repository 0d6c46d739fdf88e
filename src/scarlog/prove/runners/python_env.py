"""A temporary Python environment with the project's packages and commands, and with its code from the temporary tree.

PYTHONPATH would not do: a test may run the project's command with a cleared environment, and an editable install
would then load the user's checkout.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from scarlog.base.errors import ScarlogError

_BIN = "Scripts" if os.name == "nt" else "bin"
_PROBE = """
import importlib.util, json, os, site, sys, sysconfig
sites = site.getsitepackages() + [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)
print(json.dumps([
    sys.executable, sys.prefix, sysconfig.get_path("scripts"), os.path.dirname(os.__file__),
    [entry for entry in sys.path if entry in sites], bool(importlib.util.find_spec("pytest")),
]))
"""


class Python(NamedTuple):
    executable: str
    prefix: str
    scripts: str
    library: str
    sites: list[str]
    has_pytest: bool


def find_python(
    roots: list[str], files: tuple[str, ...], named: str, needs_pytest: bool
) -> Python | None:
    """The one beside the program that the command names, or in the nearest `.venv`, or the active one, or ours."""
    folders = [
        Path(root, parent)
        for root in roots
        for parent in Path(*files[:1] or ["."]).parents or [Path()]
    ]
    homes = [str(folder / name / _BIN) for folder in folders for name in (".venv", "venv")]
    if active := os.environ.get("VIRTUAL_ENV"):
        homes.append(os.path.join(active, _BIN))
    candidates = [shutil.which("python", path=home) for home in homes]
    candidates += [
        shutil.which("python"),
        shutil.which("python3"),
        _interpreter(shutil.which("pytest")),
        sys.executable,
    ]
    if named:
        candidates.insert(
            0, named if os.path.basename(named).startswith("python") else _interpreter(named)
        )
    for candidate in dict.fromkeys(filter(None, candidates)):
        try:
            command = [candidate, "-c", f"import sys; del sys.path[0]{_PROBE}"]
            done = subprocess.run(
                command, cwd=roots[0], stdin=subprocess.DEVNULL, capture_output=True, timeout=60
            )
            python = Python(*json.loads(done.stdout.splitlines()[-1]))
        except (OSError, ValueError, IndexError, subprocess.TimeoutExpired):
            continue
        if python.has_pytest or not needs_pytest:
            return python
    return None


def _interpreter(script: str | None) -> str | None:
    """The Python that an installed command starts."""
    try:
        with open(script or "", "rb") as stream:
            head = stream.read(1024).split(b"\n")
        line = (
            head[1].removeprefix(b"'''exec'")
            if head[0] == b"#!/bin/sh"
            else head[0].removeprefix(b"#!")
        )
        first = shlex.split(os.fsdecode(line))[0]
    except (OSError, ValueError, IndexError):
        return None
    return (
        first
        if head[0].startswith(b"#!") and os.path.basename(first).startswith("python")
        else None
    )


class Overlay:
    def __init__(self, python: Python, folder: str) -> None:
        self.python, self.folder, self.bin = python, folder, os.path.join(folder, _BIN)
        command = [python.executable, "-I", "-m", "venv", "--without-pip", folder]
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            reason = (
                f"{python.executable} cannot make a temporary environment: {done.stderr.strip()}"
            )
            raise ScarlogError(reason, "install its `venv` module")
        self._site = next(Path(folder).rglob("site-packages"))
        shutil.copy(Path(__file__).with_name("redirect.py"), self._site / "_scarlog_redirect.py")
        is_own = os.path.exists(os.path.join(python.prefix, "pyvenv.cfg"))
        for script in Path(python.scripts).glob("*") if os.name != "nt" else ():
            self._adopt(script, is_own)

    def _adopt(self, script: Path, is_own: bool) -> None:
        copy = Path(self.bin, script.name)
        if os.path.lexists(copy) or not script.is_file():
            return
        interpreter = _interpreter(str(script))
        if interpreter and os.path.realpath(interpreter) == os.path.realpath(
            self.python.executable
        ):
            copy.write_bytes(
                os.fsencode(
                    f'#!/bin/sh\nexec {shlex.join([f"{self.bin}/python", str(script)])} "$@"\n'
                )
            )
            copy.chmod(0o755)
        elif is_own:
            copy.symlink_to(script)

    def aim(self, checkouts: list[str], tree: str, fixed: set[str]) -> None:
        """Make imports of the project come from `tree`."""
        sources = sorted({source for path in fixed if (source := self._shadowed(tree, path))})
        prefix = self.python.prefix
        homes = [self.python.library] + [prefix] * (
            not any(Path(root).is_relative_to(prefix) for root in checkouts)
        )
        values = (checkouts, tree, sources, self.python.sites, homes)
        (self._site / "scarlog.pth").write_text(
            f"import _scarlog_redirect; _scarlog_redirect.start{values!a}\n"
        )

    def _shadowed(self, tree: str, path: str) -> str | None:
        """The folder to import a fixed file from, if a plain `pip install .` has left a copy of it."""
        file = Path(tree, path)
        source = next(folder for folder in file.parents if not (folder / "__init__.py").exists())
        copies = (Path(site, file.relative_to(source)) for site in self.python.sites)
        return (
            str(source)
            if (source != file.parent or file.suffix == ".py") and any(map(Path.exists, copies))
            else None
        )
