"""What a check gets to look at."""

from functools import cached_property
from typing import TYPE_CHECKING

from scarlog.lint.compare.cached import comparison_of
from scarlog.lint.compare.result import Comparison
from scarlog.lint.compare.scope import Scopes
from scarlog.model.defects import Defect
from scarlog.model.findings import ERROR, WARNING, Finding
from scarlog.store.following.rules import RuleIds
from scarlog.store.manifests import Manifests
from scarlog.store.project import Project
from scarlog.store.records.defects import read_defect
from scarlog.vcs.change import Change

if TYPE_CHECKING:
    from scarlog.semantic.embedder import Embedder


class Run:
    def __init__(
        self, change: Change, project: Project | None = None, embedder: "Embedder | None" = None
    ) -> None:
        """`project` is that of `change.after`, if the caller has it already."""
        self.change = change
        self.project = project or Project(change.after)
        self._embedder = embedder

    @cached_property
    def before(self) -> Project:
        """The project as it was before the change."""
        return Project(self.change.before)

    def entry_before(self, entry_id: str) -> Defect | None:
        path = self.before.entry_ids.get(entry_id)
        return self.before.read(path, read_defect) if path else None

    @cached_property
    def rule_ids(self) -> RuleIds:
        return RuleIds(self.project)

    @cached_property
    def comparison(self) -> Comparison:
        """The statements that repeat or contradict each other."""
        return comparison_of(self.project, self._embedder)

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self.project)

    @cached_property
    def manifests(self) -> Manifests:
        return Manifests(self.project.snapshot)

    def faults(self, check: str) -> list[Finding]:
        """What the readers found that belongs to this check."""
        return [fault for fault in self.project.faults if fault.check == check]

    @property
    def error_once_adopted(self) -> str:
        """For conventions that a repository has not signed up to before `init`."""
        return ERROR if self.project.layout.adopted else WARNING
