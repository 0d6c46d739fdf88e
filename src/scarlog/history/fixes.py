"""Which entries to prove, and which change is the fix of each."""

import os
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.layout import YAML_ENDINGS, stem
from scarlog.base.text import did_you_mean
from scarlog.matching.fix_commits import code_paths
from scarlog.model.records import Defect
from scarlog.store.pins.declared_tests import supports_tests
from scarlog.store.project import Project, working_project
from scarlog.store.records.defects import read_defect
from scarlog.vcs.checkout import all_staged
from scarlog.vcs.history import merge_base
from scarlog.vcs.origins import arrival, parents
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import Snapshot, at_revision, staged


class Fix(NamedTuple):
    name: str  # how to call it in a message
    before: Snapshot
    after: Snapshot
    commit: str | None  # HEAD, to a test that asks git

    @property
    def paths(self) -> set[str]:
        return {path for path, _ in self.before.entries.items() ^ self.after.entries.items()}


class Claim(NamedTuple):
    """An entry, and the state of the project from which it and its tests are taken."""

    defect: Defect
    project: Project


def entry_id(project: Project, typed: str) -> str:
    """From an id, an entry's path, or a part of one id alone."""
    name = stem(typed.replace(os.sep, "/")) if typed.endswith(YAML_ENDINGS) else typed
    matches = (
        [name]
        if name in project.entry_ids
        else [known for known in project.entry_ids if name and name in known]
    )
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise ScarlogError(
            f"`{typed}` is part of {len(matches)} ids", f"give more of it, such as `{min(matches)}`"
        )
    remedy = did_you_mean(name, project.entry_ids, "an id is the entry's file name without `.yaml`")
    raise ScarlogError(f"there is no entry `{typed}`", remedy)


def claim_of(project: Project, name: str) -> Claim:
    path = project.entry_ids[name]
    defect = project.read(path, read_defect)
    if defect is None:
        raise project.faults[path][0].as_error()
    return Claim(defect, project)


class Selection:
    """The claims that the arguments name. With none: the entries that are not committed yet, or else all."""

    def __init__(self, repo: Repo, ids: tuple[str, ...], base: str | None, fix: str | None) -> None:
        self._repo, self._head = repo, repo.commit_id("HEAD")
        self._committed = Project(at_revision(repo, self._head))
        self._start = merge_base(repo, base) if base is not None else None
        self._named = repo.commit_id(fix) if fix is not None else None
        if fix is not None and not self._named:
            raise ScarlogError(
                f"`{fix}` is not a commit here", "give `--fix` the commit that fixed the bug"
            )
        self.working, self._index = working_project(repo), staged(repo)
        if self._start:
            self._old = Project(at_revision(repo, self._start)).entry_ids
            known = self._committed
            names = [entry_id(known, typed) for typed in ids] or sorted(
                known.entry_ids.keys() - self._old.keys()
            )
            self.claims = [claim_of(known, name) for name in dict.fromkeys(names)]
            return
        index = Project(self._index)
        names = [
            typed if typed in index.entry_ids else entry_id(self.working, typed) for typed in ids
        ]
        names = names or self._unnamed({*index.entry_ids, *self.working.entry_ids})
        whole = index if index.entry_ids.keys() >= set(names) else Project(all_staged(repo))
        self.claims = [
            claim_of(index if name in index.entry_ids else whole, name)
            for name in dict.fromkeys(names)
        ]

    @property
    def leaves_out_edits(self) -> bool:
        """Whether a tracked file differs on disk from the state in which a claim is judged."""
        if any(claim.defect.path not in self._index for claim in self.claims) and not self._start:
            return False
        against = ("HEAD",) if self._start else ()
        return (
            bool(self.claims)
            and self._repo.ask("diff", "--quiet", "--no-ext-diff", *against, "--") is None
        )

    def _unnamed(self, known: set[str]) -> list[str]:
        new = known - self._committed.entry_ids.keys()
        if self._named and not new and len(known) > 1:
            raise ScarlogError(
                "`--fix` needs to know which entry it belongs to",
                "run `scarlog prove ID --fix REV`",
            )
        return sorted(new or known)

    def fixes(self, claim: Claim) -> list[Fix]:
        """The changes that may be the fix, the likeliest first. Raises ScarlogError if the history is missing."""
        defect, project = claim
        if self._named:
            return [self._of_commit(self._named)]
        path = self._committed.entry_ids.get(defect.id)
        if path is None:
            return [
                Fix(
                    "the uncommitted change", self._committed.snapshot, project.snapshot, self._head
                )
            ]
        found = arrival(self._repo, path)
        own = [self._of_commit(found[0])] if found else []
        if self._start and defect.id not in self._old:
            own = [fix for fix in own if changes_code(claim, fix)]
            # Beside other entries, undoing the whole branch would let one fix prove another's test.
            if not own or len(self._committed.entry_ids.keys() - self._old.keys()) == 1:
                own.append(
                    Fix(
                        "this branch",
                        at_revision(self._repo, self._start),
                        project.snapshot,
                        self._head,
                    )
                )
        return own

    def _of_commit(self, commit: str) -> Fix:
        parent = next(iter(parents(self._repo, commit)), None)
        if parent is None:
            remedy = "name the fix with `--fix REV`"
            raise ScarlogError(
                f"{commit[:8]} is the first commit, so there is no code from before it", remedy
            )
        if not self._repo.commit_id(parent):
            remedy = "run `git fetch --unshallow`; in CI, set `fetch-depth: 0`"
            raise ScarlogError(f"this shallow clone lacks the history before {commit[:8]}", remedy)
        return Fix(
            commit[:8], at_revision(self._repo, parent), at_revision(self._repo, commit), commit
        )


def changes_code(claim: Claim, fix: Fix) -> bool:
    code = [
        path for path in code_paths(claim.project.layout, fix.paths) if not supports_tests(path)
    ]
    return bool(code or fix.paths.intersection(claim.defect.blamed))
