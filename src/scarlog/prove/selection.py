"""Which entries to prove, and which change is the fix of each."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.layout import YAML_ENDINGS, stem
from scarlog.base.text import did_you_mean
from scarlog.history.fixes import Fix, fix_in_commit, fix_that_brought
from scarlog.matching.fix_commits import code_paths
from scarlog.model.defects import Defect
from scarlog.store.following.origins import blamed_among
from scarlog.store.path_lookup import PathLookup
from scarlog.store.pins.declared_tests import supports_tests
from scarlog.store.project import Project, working_project
from scarlog.store.records.defects import read_defect
from scarlog.vcs.checkout import all_staged
from scarlog.vcs.history import merge_base
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import at_revision, staged

NAME_THE_FIX = "if the fix came before its entry, name it under `fixed_in`, or with `--fix REV`"


class EntryToProve(NamedTuple):
    """An entry, and the state of the project from which it and its tests are taken."""

    defect: Defect
    project: Project


def entry_id(project: Project, typed: str) -> str:
    """From an id, an entry's path, or a part that only one id has."""
    name = typed
    if typed.endswith(YAML_ENDINGS):
        name = stem(typed.replace(os.sep, "/"))
    if name in project.entry_ids:
        return name
    matches = [known for known in project.entry_ids if name and name in known]
    if len(matches) == 1:
        return matches[0]
    if matches:
        remedy = f"give more of it, such as `{min(matches)}`"
        raise ScarlogError(f"`{typed}` is part of {len(matches)} ids", remedy)
    remedy = did_you_mean(name, project.entry_ids, "an id is the entry's file name without `.yaml`")
    raise ScarlogError(f"there is no entry `{typed}`", remedy)


def claim_of(project: Project, name: str) -> EntryToProve:
    defect, faults = project.files.load(project.entry_ids[name], read_defect)
    if defect is None:
        raise faults[0].as_error()
    return EntryToProve(defect, project)


def named_claims(
    project: Project, ids: tuple[str, ...], otherwise: Iterable[str]
) -> list[EntryToProve]:
    names = [entry_id(project, typed) for typed in ids] or sorted(otherwise)
    return [claim_of(project, name) for name in dict.fromkeys(names)]


class Selection:
    """The claims that the arguments name. With none, the entries not committed yet, or else all."""

    def __init__(self, repo: Repo, ids: tuple[str, ...], base: str | None, fix: str | None) -> None:
        self._repo = repo
        self._head = repo.commit_id("HEAD")
        self._committed = Project(at_revision(repo, self._head))
        self._branch_start = None if base is None else merge_base(repo, base)
        self._named_fix = None if fix is None else _named_commit(repo, fix)
        self.working = working_project(repo)
        self._index = staged(repo)
        self._added_by_branch: set[str] = set()
        if self._branch_start:
            earlier = Project(at_revision(repo, self._branch_start))
            self._added_by_branch = self._committed.entry_ids.keys() - earlier.entry_ids.keys()
            self.claims = named_claims(self._committed, ids, otherwise=self._added_by_branch)
        else:
            self.claims = self._local_claims(ids)

    def _local_claims(self, ids: tuple[str, ...]) -> list[EntryToProve]:
        """A staged entry is judged with what is staged, and any other with the whole work tree."""
        index = Project(self._index)
        names = []
        for typed in ids:
            if typed in index.entry_ids:
                names.append(typed)
            else:
                names.append(entry_id(self.working, typed))
        if not names:
            names = self._default_ids({*index.entry_ids, *self.working.entry_ids})
        whole = index
        if not index.entry_ids.keys() >= set(names):
            whole = Project(all_staged(self._repo))
        claims = []
        for name in dict.fromkeys(names):
            project = index if name in index.entry_ids else whole
            claims.append(claim_of(project, name))
        return claims

    def _default_ids(self, known: set[str]) -> list[str]:
        new = known - self._committed.entry_ids.keys()
        if self._named_fix and not new and len(known) > 1:
            remedy = "run `scarlog prove ID --fix REV`"
            raise ScarlogError("`--fix` needs to know which entry it belongs to", remedy)
        return sorted(new or known)

    @property
    def leaves_out_edits(self) -> bool:
        """Whether a tracked file differs on disk from the state in which a claim is judged."""
        if not self.claims:
            return False
        if self._branch_start:
            return self._work_tree_differs("HEAD")
        are_staged = all(claim.defect.path in self._index for claim in self.claims)
        return are_staged and self._work_tree_differs()

    def _work_tree_differs(self, *against: str) -> bool:
        return self._repo.try_git("diff", "--quiet", "--no-ext-diff", *against, "--") is None

    def fixes(self, claim: EntryToProve) -> list[Fix]:
        """The changes that may be the fix, the likeliest first. Raises ScarlogError."""
        if self._named_fix:
            return [fix_in_commit(self._repo, self._named_fix)]
        if claim.defect.fixed_in:
            commits = [_commit_of_entry(self._repo, text) for text in claim.defect.fixed_in]
            return [fix_in_commit(self._repo, commit) for commit in commits]
        fixes = self._changes_that_brought(claim)
        # A change that only has tests is refused later, with a message of its own.
        fitting = [fix for fix in fixes if _may_be_fix(claim, fix) or not changes_code(claim, fix)]
        if fixes and not fitting:
            problem = f"{fixes[0].name} changes no file that `where` names, so it is not the fix"
            raise ScarlogError(problem, f"correct `where`; {NAME_THE_FIX}")
        return fitting

    def _changes_that_brought(self, claim: EntryToProve) -> list[Fix]:
        now = claim.project.snapshot
        path = self._committed.entry_ids.get(claim.defect.id)
        if path is None:
            return [Fix("the uncommitted change", self._committed.snapshot, now, self._head)]
        own = fix_that_brought(self._repo, path)
        fixes = [own] if own else []
        if claim.defect.id not in self._added_by_branch:
            return fixes
        fixes = [fix for fix in fixes if _may_be_fix(claim, fix) and changes_code(claim, fix)]
        # Beside other entries, undoing the whole branch would let one fix prove another's test.
        if not fixes or len(self._added_by_branch) == 1:
            before = at_revision(self._repo, self._branch_start)
            fixes.append(Fix("this branch", before, now, self._head))
        return fixes


def _named_commit(repo: Repo, revision: str) -> str:
    if commit := repo.commit_id(revision):
        return commit
    remedy = "give `--fix` the commit that fixed the bug"
    raise ScarlogError(f"`{revision}` is not a commit here", remedy)


def _commit_of_entry(repo: Repo, text: str) -> str:
    if commit := repo.commit_id(text):
        return commit
    remedy = "fetch it; if a rebase or a squash has replaced it, correct `fixed_in`"
    raise ScarlogError(f"this clone lacks the commit {text} of `fixed_in`", remedy)


def _may_be_fix(claim: EntryToProve, fix: Fix) -> bool:
    """A `where` that names no file, such as "the export job", rules no change out."""
    defect, project = claim
    if blamed_among(project, defect, fix.paths):
        return True
    lookup = PathLookup(project.snapshot)
    names = defect.possible_paths
    return not any(lookup.ending_in(name) or name in project.moves.departed for name in names)


def changes_code(claim: EntryToProve, fix: Fix) -> bool:
    if fix.paths.intersection(claim.defect.possible_paths):
        return True
    return not all(map(supports_tests, code_paths(claim.project.layout, fix.paths)))
