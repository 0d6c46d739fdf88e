"""Running one test on one state of the files, in a temporary tree."""

import os
import shlex
import shutil
import tempfile

from scarlog.base.errors import ScarlogError
from scarlog.base.git_env import foreign_environment
from scarlog.base.system_text import to_system
from scarlog.prove.execution import execute
from scarlog.prove.runners.arguments import JUNIT, program
from scarlog.prove.runners.dependencies import lend
from scarlog.prove.runners.outcome import Outcome
from scarlog.prove.runners.python_env import Overlay, find_python
from scarlog.store.pins.locate import Pin
from scarlog.vcs.checkout import Tree, check_out, ignored_paths
from scarlog.vcs.origins import work_trees
from scarlog.vcs.repo import Repo

# These would tie the run to a test run or a job that scarlog itself is part of.
_OUTER = ("NODE_TEST_CONTEXT", "PYTEST_CURRENT_TEST", "GITHUB_STEP_SUMMARY")


class Workbench:
    """`folder` is temporary. Each run gets a fresh tree in it, so that nothing compiled or cached carries over."""

    def __init__(self, repo: Repo, folder: str, seconds: int) -> None:
        self._repo, self._folder, self._seconds = repo, os.path.realpath(folder), seconds
        self._checkouts = work_trees(repo)
        self._ignored = ignored_paths(repo)
        self._overlays: dict[object, Overlay | None] = {}

    def run(
        self, words: list[str], pin: Pin, tree: Tree, head: str | None, fixed: set[str]
    ) -> Outcome:
        with tempfile.TemporaryDirectory(dir=self._folder, ignore_cleanup_errors=True) as scratch:
            root, report = os.path.join(scratch, "tree"), os.path.join(scratch, "junit.xml")
            check_out(self._repo, tree, head, root)
            lend(self._repo, self._ignored, tree, root, fixed, self._checkouts)
            env = {
                name: value for name, value in foreign_environment().items() if name not in _OUTER
            }
            for name in env.keys() & {"PYTHONPATH", "NODE_PATH"}:
                env[name] = os.pathsep.join(
                    self._moved(part, root) for part in env[name].split(os.pathsep)
                )
            env["PYTEST_ADDOPTS"] = (
                f"{env.get('PYTEST_ADDOPTS', '')} {shlex.quote(f'--junitxml={report}')}"
            )
            env.update(PWD=root, PYTHONDONTWRITEBYTECODE="1")
            command = [self._moved(to_system(word.replace(JUNIT, report)), root) for word in words]
            paths = [os.path.join(root, "node_modules", ".bin"), env.get("PATH", os.defpath)]
            if overlay := self._overlay(words, pin, fixed):
                overlay.aim(self._checkouts, root, fixed)
                paths.insert(0, overlay.bin)
                env["VIRTUAL_ENV"] = overlay.folder
                link = self._moved(overlay.python.prefix, root, absent=True)
                if (
                    not os.path.lexists(link)
                    and os.path.isdir(os.path.dirname(link))
                    and os.name != "nt"
                ):
                    os.symlink(overlay.folder, link)
                if _starts_python(words[0]):
                    command[0] = (
                        shutil.which(os.path.basename(words[0]), path=overlay.bin) or command[0]
                    )
            env["PATH"] = os.pathsep.join(paths)
            return execute(command, root, env, report, pin, self._seconds)

    def _moved(self, word: str, root: str, absent: bool = False) -> str:
        """A path in the checkout as the same path in the temporary tree, if that has it."""
        moved = root + word.removeprefix(self._repo.root)
        inside = (word + os.sep).startswith(self._repo.root + os.sep)
        return moved if inside and (absent or os.path.exists(moved)) else word

    def _overlay(self, words: list[str], pin: Pin, fixed: set[str]) -> Overlay | None:
        if not _starts_python(words[0]) and not any(
            path.endswith(".py") for path in (*pin.files, *fixed)
        ):
            return None
        named = ""
        if _starts_python(words[0]) and words[0] not in ("python", "python3", "pytest"):
            named = (
                os.path.join(self._repo.root, words[0])
                if "/" in words[0]
                else shutil.which(words[0]) or ""
            )
        needs_pytest = _starts_python(words[0]) and "pytest" in map(program, words[:3])
        key = (named, needs_pytest, os.path.dirname("".join(pin.files[:1])))
        if key not in self._overlays:
            python = find_python(
                [self._repo.root, self._checkouts[-1]], pin.files, named, needs_pytest
            )
            if python is None and needs_pytest:
                raise ScarlogError(
                    "no Python here has pytest", "activate the project's environment"
                )
            same = (known for known in self._overlays.values() if known and known.python == python)
            folder = os.path.join(self._folder, f"python{len(self._overlays)}")
            self._overlays[key] = (next(same, None) or Overlay(python, folder)) if python else None
        return self._overlays[key]


def _starts_python(word: str) -> bool:
    return program(word).startswith(("python", "pytest"))
