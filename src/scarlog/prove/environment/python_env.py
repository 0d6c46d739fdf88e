"""A temporary Python environment: the project's packages and commands, with the tree's code.

PYTHONPATH would not do: a test may run the project's command with a cleared environment, and an
editable install would then load the user's checkout.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path
from typing import NamedTuple

from scarlog.base.errors import ScarlogError

_BIN = "Scripts" if os.name == "nt" else "bin"
_PROBE_SECONDS = 60
_SHEBANG_BYTES = 1024
# Prints the fields of `Python`. The first entry of `sys.path` is the project, which must not run.
_PROBE = """
import sys
del sys.path[0]
import importlib.util, json, os, site, sysconfig
sites = site.getsitepackages()
if site.ENABLE_USER_SITE:
    sites = sites + [site.getusersitepackages()]
print(json.dumps({
    "executable": sys.executable,
    "prefix": sys.prefix,
    "scripts": sysconfig.get_path("scripts"),
    "library": os.path.dirname(os.__file__),
    "sites": [entry for entry in sys.path if entry in sites],
    "has_pytest": bool(importlib.util.find_spec("pytest")),
}))
"""


class Python(NamedTuple):
    executable: str
    prefix: str
    scripts: str  # the folder of installed commands
    library: str  # the folder of the standard library
    sites: list[str]  # the folders of installed packages
    has_pytest: bool


def find_python(
    roots: list[str], files: tuple[str, ...], named: str, needs_pytest: bool
) -> Python | None:
    """The first that will do: that of the `named` program, a `.venv`, the active one, or ours."""
    for executable in _candidates(roots, files, named):
        python = _probe(executable, roots[0])
        if python and (python.has_pytest or not needs_pytest):
            return python
    return None


def _candidates(roots: list[str], files: tuple[str, ...], named: str) -> list[str]:
    candidates: list[str | None] = []
    if _is_python(named):
        candidates.append(named)
    elif named:
        candidates.append(_interpreter_of(named))
    for venv in _venv_folders(roots, files):
        candidates.append(shutil.which("python", path=os.path.join(venv, _BIN)))
    candidates += [shutil.which("python"), shutil.which("python3")]
    if pytest := shutil.which("pytest"):
        candidates.append(_interpreter_of(pytest))
    candidates.append(sys.executable)
    return list(dict.fromkeys(filter(None, candidates)))


def _venv_folders(roots: list[str], files: tuple[str, ...]) -> list[str]:
    """Where an environment may be: nearest to the test's file first, and the active one last."""
    parents = Path(files[0]).parents if files else [Path()]
    folders = []
    for root, parent, name in product(roots, parents, (".venv", "venv")):
        folders.append(str(Path(root, parent, name)))
    if active := os.environ.get("VIRTUAL_ENV"):
        folders.append(active)
    return folders


def _probe(executable: str, folder: str) -> Python | None:
    try:
        done = subprocess.run(
            [executable, "-c", _PROBE],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PROBE_SECONDS,
        )
        return Python(**json.loads(done.stdout.splitlines()[-1]))
    except (OSError, ValueError, IndexError, subprocess.TimeoutExpired):
        return None


def _is_python(program: str) -> bool:
    return os.path.basename(program).startswith("python")


def _interpreter_of(script: str) -> str | None:
    """The Python that an installed command starts."""
    try:
        with open(script, "rb") as stream:
            lines = stream.read(_SHEBANG_BYTES).split(b"\n")
        if lines[0] == b"#!/bin/sh":  # pip writes this where the path is long or has a space
            command = lines[1].removeprefix(b"'''exec'")
        elif lines[0].startswith(b"#!"):
            command = lines[0].removeprefix(b"#!")
        else:
            return None
        interpreter = shlex.split(os.fsdecode(command))[0]
    except (OSError, ValueError, IndexError):
        return None
    return interpreter if _is_python(interpreter) else None


class TemporaryVenv:
    def __init__(self, python: Python, folder: str) -> None:
        self.python = python
        self.folder = folder
        self.bin = os.path.join(folder, _BIN)
        self._create()
        self._site = next(Path(folder).rglob("site-packages"))
        shutil.copy(Path(__file__).with_name("redirect.py"), self._site / "_scarlog_redirect.py")
        if os.name != "nt":
            self._add_scripts()

    def _create(self) -> None:
        executable = self.python.executable
        done = subprocess.run(
            [executable, "-I", "-m", "venv", "--without-pip", self.folder],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode:
            reason = f"{executable} cannot make a temporary environment: {done.stderr.strip()}"
            raise ScarlogError(reason, "install its `venv` module")

    def _add_scripts(self) -> None:
        """Make the installed Python commands run here. Link a venv's other programs as they are."""
        is_venv = os.path.exists(os.path.join(self.python.prefix, "pyvenv.cfg"))
        real_executable = os.path.realpath(self.python.executable)
        for script in Path(self.python.scripts).glob("*"):
            copy = Path(self.bin, script.name)
            if os.path.lexists(copy) or not script.is_file():
                continue
            interpreter = _interpreter_of(str(script))
            if interpreter and os.path.realpath(interpreter) == real_executable:
                command = shlex.join([f"{self.bin}/python", str(script)])
                copy.write_bytes(os.fsencode(f'#!/bin/sh\nexec {command} "$@"\n'))
                copy.chmod(0o755)
            elif is_venv:
                copy.symlink_to(script)

    def redirect_imports(self, checkouts: list[str], tree: str, fixed: set[str]) -> None:
        """Make imports of the project come from `tree`."""
        sources = set()
        for path in fixed:
            if source := self._source_of_installed_copy(Path(tree, path)):
                sources.add(source)
        homes = [self.python.library]
        prefix = self.python.prefix
        # A prefix such as /usr may hold a checkout, whose imports still have to move.
        if not any(Path(root).is_relative_to(prefix) for root in checkouts):
            homes.append(prefix)
        arguments = (checkouts, tree, sorted(sources), self.python.sites, homes)
        start_up_line = f"import _scarlog_redirect; _scarlog_redirect.start{arguments!a}\n"
        (self._site / "scarlog.pth").write_text(start_up_line)

    def _source_of_installed_copy(self, file: Path) -> str | None:
        """The folder to import a fixed file from, if a plain `pip install .` has copied it."""
        source = next(folder for folder in file.parents if not (folder / "__init__.py").exists())
        is_in_package = source != file.parent
        if not is_in_package and file.suffix != ".py":
            return None
        relative = file.relative_to(source)
        if any(Path(site, relative).exists() for site in self.python.sites):
            return str(source)
        return None
