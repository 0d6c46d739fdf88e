"""Commits: those of a pull request, and merges under way."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present
from scarlog.base.text import first_line
from scarlog.matching.trailers import trailer_values
from scarlog.vcs.repo import Repo

# These are refs, which a reftable repository has no files for. A revert brings back its parent.
_PICKED = ("CHERRY_PICK_HEAD", "REBASE_HEAD", "REVERT_HEAD", "REVERT_HEAD^")
PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--no-color", "--no-relative")


class Commit(NamedTuple):
    id: str  # empty while it is being made
    message: str
    paths: tuple[str, ...]
    is_merge: bool = False
    sides: tuple[str, ...] = ()  # the arguments with which `git diff` shows its change
    parent: str | None = None  # the first one

    @property
    def subject(self) -> str:
        return first_line(self.message.strip()).strip()

    def trailers(self, name: str) -> list[str]:
        return trailer_values(self.message, name)


def merge_base(repo: Repo, base: str) -> str:
    """The commit at which HEAD left `base`."""
    commit = repo.commit_id(base)
    if commit:
        found = repo.try_git("merge-base", commit, "HEAD")
        if found and not _hides_commits_after(repo, found):
            return found
    if os.path.exists(repo.shallow_file):
        raise ScarlogError(
            f"this shallow clone lacks the history between `{base}` and HEAD",
            "run `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`; "
            "in CI, set `fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)",
        )
    if commit:
        raise ScarlogError(
            f"`{base}` and HEAD share no history",
            "name the branch that this one will be merged into",
        )
    raise ScarlogError(
        f"`{base}` is not a commit here", "check its spelling, or fetch it with `git fetch origin`"
    )


def _hides_commits_after(repo: Repo, base: str) -> bool:
    """Whether a shallow clone ends between `base` and HEAD.

    That happens on one side of a pull request's merge commit.
    """
    boundary = set(_commit_ids_in(repo.shallow_file))
    if not boundary:
        return False
    return not boundary.isdisjoint(repo.git("rev-list", f"{base}..HEAD").split())


def _commit_ids_in(place: str) -> list[str]:
    data = read_if_present(place) or b""
    return data.decode().split()


def commits(repo: Repo, *revisions: str) -> list[Commit]:
    """The commits that `git log` selects, oldest first."""
    log = repo.git(
        "log",
        "-z",
        "--name-only",
        "--no-renames",
        "--reverse",
        "--root",
        "--no-show-signature",
        "--encoding=UTF-8",
        *PLAIN_DIFF,
        "--format=%x00%H %P%n%B",
        *revisions,
        "--",
    )
    found = []
    for text, paths in parse_log(log):
        header, _, message = text.partition("\n")
        commit_id, *parents = header.split()
        is_merge = len(parents) > 1
        parent = parents[0] if parents else None
        sides = (parent or empty_tree(repo), commit_id)
        found.append(Commit(commit_id, message, paths, is_merge, sides, parent))
    return found


def parse_log(log: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each commit's text and paths, from `git log -z --name-only --format=%x00TEXT`."""
    # No path is empty, so two NULs in a row can only be the start of a commit.
    for record in f"\0{log}".split("\0\0")[1:]:
        text, *paths = record.split("\0")
        yield text, tuple(path.removeprefix("\n") for path in paths if path)


def empty_tree(repo: Repo) -> str:
    return repo.git("hash-object", "-t", "tree", "--stdin").strip()


def merge_sides(repo: Repo) -> list[str]:
    """The commits that a merge, rebase, cherry-pick, revert or squash under way is bringing in."""
    # MERGE_HEAD is a file in every repository, with a line for each side of an octopus merge.
    sides = _commit_ids_in(os.path.join(repo.git_dir, "MERGE_HEAD"))
    sides += repo.git("rev-list", "--no-walk=unsorted", "--ignore-missing", *_PICKED, "--").split()
    squash_message = read_if_present(os.path.join(repo.git_dir, "SQUASH_MSG")) or b""
    if newest := re.search(rb"(?m)^commit ([0-9a-f]+)$", squash_message):
        sides.append(newest[1].decode())
    return sides
