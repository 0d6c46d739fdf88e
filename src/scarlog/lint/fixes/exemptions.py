"""Fixes that a branch holds and does not bring: the base has them, or they were undone."""

from collections import Counter
from functools import cached_property

from scarlog.lint.fixes.branch import Branch
from scarlog.store.project import Project
from scarlog.vcs.branches import picked_into
from scarlog.vcs.history import Commit
from scarlog.vcs.patch import readable_lines

Lines = Counter[tuple[str, str]]  # how often each path holds each line

_MOST_FOLLOW_UPS = 20


class Exemptions:
    def __init__(self, branch: Branch) -> None:
        self._branch = branch

    def is_exempt(self, fix: Commit, shipped: list[str]) -> bool:
        """`shipped` are the shipped files that the fix changes."""
        return (
            self._predates_adoption(fix)
            or self._leaves_no_change(shipped)
            or self._is_in_base(fix, shipped)
            or self._is_undone(fix, shipped)
        )

    @cached_property
    def _bases(self) -> list[Project]:
        """The base as it is now, and as the branch last saw it."""
        branch = self._branch
        return [branch.at(commit) for commit in {branch.target, branch.start} if commit]

    def _predates_adoption(self, fix: Commit) -> bool:
        if self._branch.after(fix).layout.adopted:
            return False
        # A team that only runs `check --base` has no settings at any time, and wants the gate.
        return any(project.layout.adopted for project in (self._branch.project, *self._bases))

    def _leaves_no_change(self, paths: list[str]) -> bool:
        now = _object_ids(self._branch.project, paths)
        return any(_object_ids(base, paths) == now for base in self._bases)

    @cached_property
    def _picked(self) -> set[str]:
        target = self._branch.target
        return picked_into(self._branch.repo, target) if target else set()

    def _is_in_base(self, fix: Commit, paths: list[str]) -> bool:
        """By a cherry-pick, or by a squash, which has the fix as its follow-ups left it."""
        if fix.id and fix.id in self._picked:
            return True
        before = _lines(self._branch.before(fix), paths)
        in_bases = [_lines(base, paths) for base in self._bases]
        for commit in (fix, *self._follow_ups(fix, paths)):
            after = _lines(self._branch.after(commit), paths)
            if any(_has_change(lines, before, after) for lines in in_bases):
                return True
        return False

    def _is_undone(self, fix: Commit, paths: list[str]) -> bool:
        branch = self._branch
        before = _lines(branch.before(fix), paths)
        after = _lines(branch.after(fix), paths)
        if not _has_change(_lines(branch.project, paths), after, before):
            return False
        if before - after:  # the lines of the bug are back
            return True
        # The fix only added lines. They are gone, but may have been put in other words.
        for commit in self._follow_ups(fix, paths):
            result = _lines(branch.after(commit), paths)
            if _has_change(result, after, before):
                return not result - _lines(branch.before(commit), paths)
        return False

    def _follow_ups(self, fix: Commit, paths: list[str]) -> list[Commit]:
        later = self._branch.later_than(fix)
        touching = [commit for commit in later if not set(paths).isdisjoint(commit.paths)]
        return touching[:_MOST_FOLLOW_UPS]


def _object_ids(project: Project, paths: list[str]) -> list[str | None]:
    return [project.snapshot.entries.get(path) for path in paths]


def _lines(project: Project, paths: list[str]) -> Lines:
    counts: Lines = Counter()
    for path in paths:
        lines = readable_lines(project.snapshot, path)
        counts.update((path, line) for line in lines if line.strip())
    return counts


def _has_change(state: Lines, before: Lines, after: Lines) -> bool:
    """Whether `state` has the lines that a change adds, and lacks those that it removes."""
    if before == after:  # it only moves lines, or its files are binary
        return False
    has_added = all(state[line] >= after[line] for line in after - before)
    return has_added and all(state[line] <= after[line] for line in before - after)
