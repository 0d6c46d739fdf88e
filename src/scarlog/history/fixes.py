"""The change that fixed a bug: the files before it and after it."""

from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.vcs.origins import commit_that_added, parents
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import Snapshot, at_revision, differing_paths

_SHORT_ID_LENGTH = 8


class Fix(NamedTuple):
    name: str  # how to call it in a message
    before: Snapshot
    after: Snapshot
    commit: str | None  # what HEAD is while a test runs

    @property
    def paths(self) -> set[str]:
        return differing_paths(self.before, self.after)


def fix_in_commit(repo: Repo, commit: str) -> Fix:
    """Raises ScarlogError if there is no code from before it."""
    short_id = commit[:_SHORT_ID_LENGTH]
    parent_ids = parents(repo, commit)
    if not parent_ids:
        raise ScarlogError(
            f"{short_id} is the first commit, so there is no code from before it",
            "name the fix with `--fix REV`",
        )
    if not repo.commit_id(parent_ids[0]):
        raise ScarlogError(
            f"this shallow clone lacks the history before {short_id}",
            "run `git fetch --unshallow`; in CI, set `fetch-depth: 0`",
        )
    return Fix(short_id, at_revision(repo, parent_ids[0]), at_revision(repo, commit), commit)


def fix_that_brought(repo: Repo, entry_path: str) -> Fix | None:
    """The commit that added an entry's file, through any renames."""
    found = commit_that_added(repo, entry_path)
    if found is None:
        return None
    commit, _ = found
    return fix_in_commit(repo, commit)
