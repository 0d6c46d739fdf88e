"""Running one test on one state of the files, in a temporary tree."""

import os
import shlex
import shutil
import tempfile

from scarlog.base.errors import ScarlogError
from scarlog.base.git_env import environment_for_other_repo
from scarlog.base.system_text import to_system
from scarlog.prove.environment.dependencies import add_dependencies
from scarlog.prove.environment.python_env import Python, TemporaryVenv, find_python
from scarlog.prove.execution import execute
from scarlog.prove.outcome import NOT_RUN, Outcome
from scarlog.prove.runners.custom import program, runs_pytest
from scarlog.prove.runners.interface import PinnedTest, Runner, Workspace
from scarlog.store.pins.locate import Pin
from scarlog.vcs.checkout import Tree, check_out, ignored_paths
from scarlog.vcs.origins import work_trees
from scarlog.vcs.repo import Repo

# These would tie the run to a test run or a job that scarlog itself is part of.
_OUTER_VARIABLES = ("NODE_TEST_CONTEXT", "PYTEST_CURRENT_TEST", "GITHUB_STEP_SUMMARY")
# Cargo would put a build of the old code there, and later take it for one of the user's files.
_BUILD_FOLDERS = ("CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_BUILD_DIR")


class TreeRunner:
    """Each run gets a new tree in the temporary `folder`, so nothing in it carries over."""

    def __init__(self, repo: Repo, folder: str, seconds: int) -> None:
        self._repo = repo
        self._folder = os.path.realpath(folder)
        self._seconds = seconds
        self._checkouts = work_trees(repo)
        self._ignored = ignored_paths(repo)
        self._venvs: dict[tuple[str, bool, str], TemporaryVenv | None] = {}

    def run(
        self, runner: Runner, test: PinnedTest, tree: Tree, head: str | None, fixed: set[str]
    ) -> Outcome:
        with tempfile.TemporaryDirectory(dir=self._folder, ignore_cleanup_errors=True) as scratch:
            root = os.path.join(scratch, "tree")
            report = os.path.join(scratch, "junit.xml")
            check_out(self._repo, tree, head, root)
            add_dependencies(self._repo, self._ignored, tree, root, fixed, self._checkouts)
            workspace = Workspace(root, report, self._folder, self._environment(root, report))
            try:
                invocation = runner.invocation(test, workspace)
            except ScarlogError as error:  # another state of the code may still run
                return Outcome(NOT_RUN, error.message.replace(root + os.sep, ""), help=error.remedy)
            words = invocation.command
            command = [self._moved(to_system(word), root) for word in words]
            if venv := self._venv_for(words, test.pin, fixed):
                venv.redirect_imports(self._checkouts, root, fixed)
                self._link_venv(venv, root)
                workspace.env["VIRTUAL_ENV"] = venv.folder
                workspace.env["PATH"] = venv.bin + os.pathsep + workspace.env["PATH"]
                if _starts_python(words[0]):
                    in_venv = shutil.which(os.path.basename(words[0]), path=venv.bin)
                    command[0] = in_venv or command[0]
            return execute(invocation._replace(command=command), workspace, test.pin, self._seconds)

    def _environment(self, root: str, report: str) -> dict[str, str]:
        env = environment_for_other_repo()
        for name in (*_OUTER_VARIABLES, *_BUILD_FOLDERS):
            env.pop(name, None)
        for name in env.keys() & {"PYTHONPATH", "NODE_PATH"}:
            folders = env[name].split(os.pathsep)
            env[name] = os.pathsep.join(self._moved(folder, root) for folder in folders)
        report_option = shlex.quote(f"--junitxml={report}")
        env["PYTEST_ADDOPTS"] = f"{env.get('PYTEST_ADDOPTS', '')} {report_option}"
        env["PYTHONDONTWRITEBYTECODE"] = "1"
        node_programs = os.path.join(root, "node_modules", ".bin")
        env["PATH"] = node_programs + os.pathsep + env.get("PATH", os.defpath)
        return env

    def _in_tree(self, word: str, root: str) -> str:
        """A path in the checkout as the same path in the temporary tree. Any other word stays."""
        if (word + os.sep).startswith(self._repo.root + os.sep):
            return root + word.removeprefix(self._repo.root)
        return word

    def _moved(self, word: str, root: str) -> str:
        """Like `_in_tree`, but only if the temporary tree has that path."""
        moved = self._in_tree(word, root)
        if moved != word and os.path.exists(moved):
            return moved
        return word

    def _link_venv(self, venv: TemporaryVenv, root: str) -> None:
        """A script may name the project's environment by its path, as in `.venv/bin/python`."""
        link = self._in_tree(venv.python.prefix, root)
        if os.name != "nt" and not os.path.lexists(link) and os.path.isdir(os.path.dirname(link)):
            os.symlink(venv.folder, link)

    def _venv_for(self, words: list[str], pin: Pin, fixed: set[str]) -> TemporaryVenv | None:
        starts_python = _starts_python(words[0])
        has_python_files = any(path.endswith(".py") for path in (*pin.files, *fixed))
        if not starts_python and not has_python_files:
            return None
        named = self._named_program(words[0])
        needs_pytest = starts_python and runs_pytest(words)
        test_folder = os.path.dirname(pin.files[0]) if pin.files else ""
        key = (named, needs_pytest, test_folder)
        if key not in self._venvs:
            roots = [self._repo.root, self._checkouts[-1]]
            python = find_python(roots, pin.files, named, needs_pytest)
            if python is None and needs_pytest:
                remedy = "activate the project's environment"
                raise ScarlogError("no Python here has pytest", remedy)
            self._venvs[key] = self._venv_of(python) if python else None
        return self._venvs[key]

    def _named_program(self, word: str) -> str:
        """The path of a particular Python or pytest that a command names. Empty for any other."""
        if not _starts_python(word) or word in ("python", "python3", "pytest"):
            return ""
        if "/" in word:
            return os.path.join(self._repo.root, word)
        return shutil.which(word) or ""

    def _venv_of(self, python: Python) -> TemporaryVenv:
        for venv in self._venvs.values():
            if venv and venv.python == python:
                return venv
        return TemporaryVenv(python, os.path.join(self._folder, f"python{len(self._venvs)}"))


def _starts_python(word: str) -> bool:
    return program(word).startswith(("python", "pytest"))
