"""Commits: those of a pull request, the one being made, and merges under way."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present
from scarlog.base.text import first_line
from scarlog.vcs.repo import Repo

_MERGE_HEADS = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "REBASE_HEAD")
PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--no-color", "--no-relative")
# `git commit --verbose` puts the diff below this line.
_SCISSORS_LINE = r"(?m)^\S+ -{24} >8 -{24}$"


class Commit(NamedTuple):
    id: str  # empty while it is being made
    message: str
    paths: tuple[str, ...]
    is_merge: bool = False
    author_time: str = ""
    sides: tuple[str, ...] = ()  # the arguments with which `git diff` shows its change

    @property
    def subject(self) -> str:
        return first_line(self.message.strip()).strip()

    def trailers(self, name: str) -> list[str]:
        """The values of the `Name: value` lines below the subject."""
        body = self.message.strip().partition("\n")[2]
        values = re.findall(rf"(?im)^{re.escape(name)}[ \t]*:(.*)$", body)
        return [value.strip() for value in values]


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
        "--format=%x00%H %at %P%n%B",
        *revisions,
        "--",
    )
    found = []
    for text, paths in parse_log(log):
        header, _, message = text.partition("\n")
        commit_id, author_time, *parents = header.split()
        is_merge = len(parents) > 1
        sides = (parents[0] if parents else empty_tree(repo), commit_id)
        found.append(Commit(commit_id, message, paths, is_merge, author_time, sides))
    return found


def parse_log(log: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each commit's text and paths, from `git log -z --name-only --format=%x00TEXT`."""
    # No path is empty, so two NULs in a row can only be the start of a commit.
    for record in f"\0{log}".split("\0\0")[1:]:
        text, *paths = record.split("\0")
        yield text, tuple(path.removeprefix("\n") for path in paths if path)


def pending_commit(repo: Repo, message: str, paths: tuple[str, ...]) -> Commit:
    """The commit being made, from the raw text that git hands to commit-msg."""
    mark = _comment_mark(repo)
    above_scissors = re.split(_SCISSORS_LINE, message)[0]
    lines = [line for line in above_scissors.split("\n") if not line.startswith(mark)]
    is_merge = os.path.exists(os.path.join(repo.git_dir, "MERGE_HEAD"))
    author_date = repo.env.get("GIT_AUTHOR_DATE", "")  # as in `@1700000000 +0100`
    author_time = author_date.lstrip("@").partition(" ")[0]
    return Commit("", "\n".join(lines), paths, is_merge, author_time, ("--cached",))


def empty_tree(repo: Repo) -> str:
    return repo.git("hash-object", "-t", "tree", "--stdin").strip()


def _comment_mark(repo: Repo) -> str:
    settings = repo.try_git("config", "--get-regexp", r"^core\.comment(char|string)$")
    if not settings:
        return "#"
    return settings.split()[-1].replace("auto", "#")


def merge_sides(repo: Repo) -> list[str]:
    """The commits that a merge, rebase, cherry-pick, revert or squash under way is bringing in."""
    sides = []
    for name in _MERGE_HEADS:
        heads = _commit_ids_in(os.path.join(repo.git_dir, name))
        sides += heads
        if name == "REVERT_HEAD":  # a revert brings back what the parent had
            sides += [f"{head}^" for head in heads]
    squash_message = read_if_present(os.path.join(repo.git_dir, "SQUASH_MSG")) or b""
    if newest := re.search(rb"(?m)^commit ([0-9a-f]+)$", squash_message):
        sides.append(newest[1].decode())
    return sides
