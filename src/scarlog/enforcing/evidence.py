"""The files that an entry's fix changed, before it and after it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.credentials.files import is_secret_file
from scarlog.history.fixes import fix_in_commit
from scarlog.lint.fixes.shipped import shipped_paths
from scarlog.matching.guards import Guard
from scarlog.matching.line_changes import LineChange, compare_lines
from scarlog.model.defects import Defect
from scarlog.store.following.origins import blamed_among, origin_commits
from scarlog.store.following.places import files_now
from scarlog.store.project import Project
from scarlog.vcs.change import Change

_MOST_FILES = 500  # of one fix, with those that its entry blames first


class FixedFile:
    def __init__(self, defect: Defect, path: str, names: set[str], change: LineChange) -> None:
        self.defect = defect
        self.path = path  # as the fix left it
        self.names = names  # that one, and those under which its code may be today
        self.change = change
        self.is_blamed = False  # the entry's `where` names it
        self.may_hold_bug = False  # it is blamed or shipped, unlike the fix's test

    @cached_property
    def undoing(self) -> LineChange:
        """The change that would bring the bug back."""
        return compare_lines(self.change.all_lines(), self.change.old_lines())

    def is_covered_by(self, guard: Guard) -> bool:
        return any(map(guard.covers, self.names))


class Evidence(NamedTuple):
    files: list[FixedFile]
    gaps: list[str]  # why an entry gives none


def evidence_of(project: Project, defects: list[Defect]) -> Evidence:
    files: list[FixedFile] = []
    gaps = []
    for defect in defects:
        try:
            for change in _fixes_of(project, defect):
                files += _fixed_files(project, defect, change)
        except ScarlogError as error:
            gaps.append(f"{defect.path}: {error.message}; {error.remedy}")
    return Evidence(files, gaps)


def _fixes_of(project: Project, defect: Defect) -> list[Change]:
    commits = origin_commits(project, defect)
    if defect.fixed_in and not commits:
        remedy = "fetch it; if a rebase or a squash has replaced it, correct `fixed_in`"
        raise ScarlogError("this clone lacks the commit of `fixed_in`", remedy)
    changes = [_change_in(project, commit) for commit in commits] or [Change(project.snapshot)]
    if not defect.fixed_in and not blamed_among(project, defect, changes[0].paths):
        which = "the commit that added it" if commits else "the uncommitted work"
        raise ScarlogError(
            f"{which} changes no file that `where` names, so it is not the fix",
            "name the fix's commit under `fixed_in`",
        )
    return changes


def _change_in(project: Project, commit: str) -> Change:
    fix = fix_in_commit(project.repo, commit)
    return Change(fix.after, fix.before.commit, commit)


def _fixed_files(project: Project, defect: Defect, change: Change) -> Iterator[FixedFile]:
    blamed = blamed_among(project, defect, change.paths)
    shipped = set(shipped_paths(project.layout, change.paths))
    paths = sorted(change.paths, key=lambda path: (path not in blamed, path))
    for path in paths[:_MOST_FILES]:
        if path not in change.after or is_secret_file(path):
            continue
        try:
            lines = change.patch.change(path)
        except Unreadable:  # too large to be code
            continue
        names = {path} if path in project.snapshot else files_now(project, path)
        file = FixedFile(defect, path, names, lines)
        file.is_blamed = path in blamed
        file.may_hold_bug = path in blamed or path in shipped
        yield file
