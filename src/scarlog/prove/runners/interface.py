"""What a runner is given, and what it has to offer."""

import os
import posixpath
import subprocess
from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.system_text import to_system
from scarlog.prove.reports.cases import Case
from scarlog.store.pins.languages.declaration import Declaration
from scarlog.store.pins.locate import Pin
from scarlog.store.pins.pinning import declarations_of
from scarlog.store.project import Project

_QUESTION_SECONDS = 120


class PinnedTest(NamedTuple):
    """A pinning test, in today's state of the project."""

    project: Project
    pin: Pin
    text: str  # as the entry has it
    file: str  # the one that holds it; for a folder, one of its tests; empty if there is none
    path: str  # the file, or the folder

    @property
    def name(self) -> str:
        return self.pin.name

    @property
    def declarations(self) -> list[Declaration]:
        if self.file not in self.project.snapshot:
            return []
        return declarations_of(self.project, self.file)

    @property
    def folders(self) -> list[str]:
        """From the file's own up to the root, which is the empty path."""
        parts = self.file.split("/")[:-1]
        return ["/".join(parts[:length]) for length in range(len(parts), -1, -1)]

    def folders_with(self, *names: str) -> list[str]:
        """Those of `folders` that hold a file with one of these names."""
        found = []
        for folder in self.folders:
            if any(posixpath.join(folder, name) in self.project.snapshot for name in names):
                found.append(folder)
        return found

    def read(self, *path: str) -> str:
        """A file of the project. Empty if it is absent or no text."""
        try:
            return self.project.snapshot.searchable_text(posixpath.join(*path))
        except Unreadable:
            return ""


class Workspace(NamedTuple):
    """Where one run takes place."""

    root: str  # the temporary tree
    report: str  # a file that the runner may write, outside the tree
    cache: str  # a folder that lasts for all the runs of one `prove`
    env: dict[str, str]

    def on_disk(self, *path: str) -> str:
        return os.path.normpath(os.path.join(self.root, *map(to_system, path)))

    def ask(self, folder: str, *command: str) -> str:
        """What a tool prints about itself or the tree. Raises ScarlogError if it fails."""
        remedy = f"see that `{command[0]}` works in this project"
        try:
            done = subprocess.run(
                command,
                cwd=self.on_disk(folder),
                env=self.env,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_QUESTION_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise ScarlogError(f"`{command[0]}` could not be started: {error}", remedy) from None
        if done.returncode:
            problem = f"`{' '.join(command[:2])}` failed: {' '.join(done.stderr.split())}"
            raise ScarlogError(problem, remedy)
        return done.stdout


class Finished(NamedTuple):
    code: int
    output: str


class Invocation(NamedTuple):
    command: list[str]
    # Gives the cases of the pinning test, and no others. It raises ScarlogError for a report that
    # cannot be read. None, which only `prove.command` may give, leaves it to the exit code.
    read_cases: Callable[[Finished], list[Case] | None]
    folder: str = ""  # where to run, as a path from the root
    env: Mapping[str, str] = {}  # added to that of the workspace
    build: tuple[str, ...] = ()  # run if the test does not load, before it is tried once more
    # The runner also fails for an error outside any test, which the pinning test may have caused.
    has_stray_errors: bool = False
    readable: Callable[[str], str] = str  # turns the output into what a person would read


class Runner(Protocol):
    def recognises(self, test: PinnedTest) -> bool:
        """Whether the project's files show that this runner runs the test. No program is run."""

    def invocation(self, test: PinnedTest, workspace: Workspace) -> Invocation:
        """How to run the test in this tree. Raises ScarlogError if it cannot be run there."""
