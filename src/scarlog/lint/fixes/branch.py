"""The branch on which a fix is judged: a pull request, or the one that a hook finds itself on."""

from functools import cached_property, lru_cache

from scarlog.lint.run import Run
from scarlog.store.project import Project
from scarlog.vcs.branches import default_branch
from scarlog.vcs.history import Commit, commits
from scarlog.vcs.snapshot import at_revision

_MOST_COMMITS = "--max-count=1000"
_PROJECTS_KEPT = 50  # each lists every file of its commit


class Branch:
    """`commits` are oldest first. The last has no id while it is being made."""

    def __init__(self, run: Run, judged: list[Commit]) -> None:
        change = run.change
        self._run = run
        self.repo = change.repo
        self.project = run.project
        self.at = lru_cache(_PROJECTS_KEPT)(self._project_at)
        self.target = change.target
        self.start = change.base
        self.commits = judged
        if change.target is None:
            self._find_local_branch()

    def _find_local_branch(self) -> None:
        """A hook knows no base, so it takes the commits that the default branch lacks, and HEAD."""
        first = self.commits[0]
        self.start = first.parent
        if first.parent is None:
            return
        earlier = []
        target = default_branch(self.repo)
        fork = self.repo.try_git("merge-base", target, first.parent) if target else None
        if target and fork:
            self.start = fork
            earlier = commits(self.repo, _MOST_COMMITS, "--topo-order", f"{fork}..{first.parent}")
            # After an amend or a commit on the default branch, its tip holds the fix itself.
            is_on_target = self.repo.try_git("merge-base", target, "HEAD") != fork
            self.target = fork if is_on_target else target
        self.commits = (earlier or commits(self.repo, "-1", first.parent)) + self.commits

    def _project_at(self, commit_id: str | None) -> Project:
        """None stands for the state before the first commit."""
        if commit_id == self._run.change.base:  # the other checks have listed its files already
            return self._run.before
        return Project(at_revision(self.repo, commit_id))

    def before(self, commit: Commit) -> Project:
        return self.at(commit.parent)

    def after(self, commit: Commit) -> Project:
        return self.at(commit.id) if commit.id else self.project

    def later_than(self, commit: Commit) -> list[Commit]:
        return self.commits[self._positions[commit.id] + 1 :]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {commit.id: position for position, commit in enumerate(self.commits)}
