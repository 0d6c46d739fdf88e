"""What the module of each hook manager provides."""

from typing import NamedTuple, Protocol

from scarlog.setup.gates.source import InstallSource
from scarlog.setup.step import Step
from scarlog.store.project import Project


class Request(NamedTuple):
    source: InstallSource | None
    source_was_named: bool  # by `init --source`


class Manager(Protocol):
    NAME: str
    INSTALL: str  # the command that installs its hooks in a clone

    def find_config(self, project: Project) -> str | None:
        """The path of its configuration, if the repository uses this manager."""

    def hooks_without_us(self, project: Project, config: str) -> list[str]:
        """The git hooks at which the configuration does not run scarlog."""

    def join(self, project: Project, config: str, request: Request) -> list[Step]:
        """Add the gate to the configuration, or say which lines to add."""

    def leave(self, project: Project, config: str, is_shared: bool) -> list[Step]:
        """Undo `join`. `is_shared` says that another work tree still needs the installed hooks."""

    def fault(self, project: Project, config: str) -> str | None:
        """Why its hooks cannot work on this machine, although they are installed."""
