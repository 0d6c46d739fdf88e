"""Commits: those of a pull request, the one being made, and merges under way."""

import os
import re
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present
from scarlog.vcs.repo import Repo

_MERGE_HEADS = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "REBASE_HEAD")
PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--no-color", "--no-relative")


class Commit(NamedTuple):
    id: str  # empty while it is being made
    message: str
    paths: tuple[str, ...]
    is_merge: bool = False
    author_time: str = ""

    @property
    def subject(self) -> str:
        return self.message.strip().partition("\n")[0].strip()

    def trailers(self, name: str) -> list[str]:
        """The values of the `Name: value` lines below the subject."""
        body = self.message.strip().partition("\n")[2]
        return [
            value.strip() for value in re.findall(rf"(?im)^{re.escape(name)}[ \t]*:(.*)$", body)
        ]


def merge_base(repo: Repo, base: str) -> str:
    """The commit at which HEAD left `base`."""
    commit = repo.commit_id(base)
    found = repo.ask("merge-base", commit, "HEAD") if commit else None
    if found and not _cut_short(repo, found):
        return found
    if os.path.exists(os.path.join(repo.common_dir, "shallow")):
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


def _cut_short(repo: Repo, base: str) -> bool:
    """Whether a shallow clone hides some commits after `base`, as on one side of a pull request's merge commit."""
    edges = (read_if_present(os.path.join(repo.common_dir, "shallow")) or b"").decode().split()
    return bool(edges) and not set(edges).isdisjoint(repo.git("rev-list", f"{base}..HEAD").split())


def commits(repo: Repo, *revisions: str) -> list[Commit]:
    """The commits that `git log` selects, oldest first."""
    options = (
        "-z",
        "--name-only",
        "--no-renames",
        "--reverse",
        "--root",
        "--no-show-signature",
        "--encoding=UTF-8",
    )
    # No path is empty, so two NULs in a row can only be the start of a commit.
    log = repo.git("log", *options, *PLAIN_DIFF, "--format=%x00%H %at %P%n%B", *revisions, "--")
    found = []
    for record in ("\0" + log).split("\0\0")[1:]:
        text, *paths = record.split("\0")
        header, _, message = text.partition("\n")
        commit_id, author_time, *parents = header.split()
        names = tuple(path.removeprefix("\n") for path in paths if path)
        found.append(Commit(commit_id, message, names, len(parents) > 1, author_time))
    return found


def pending_commit(repo: Repo, message: str, paths: tuple[str, ...]) -> Commit:
    """The commit being made, from the raw text that git hands to commit-msg."""
    comment = repo.ask("config", "--get-regexp", r"^core\.comment(char|string)$") or "default #"
    mark = comment.split()[-1].replace("auto", "#")
    text = re.split(r"(?m)^\S+ -{24} >8 -{24}$", message)[0]
    text = "\n".join(line for line in text.split("\n") if not line.startswith(mark))
    is_merge = os.path.exists(os.path.join(repo.git_dir, "MERGE_HEAD"))
    return Commit(
        "", text, paths, is_merge, repo.env.get("GIT_AUTHOR_DATE", "").lstrip("@").partition(" ")[0]
    )


def merge_sides(repo: Repo) -> list[str]:
    """The commits that a merge, rebase, cherry-pick, revert or squash under way is bringing in."""
    sides = []
    for name in _MERGE_HEADS:
        heads = (read_if_present(os.path.join(repo.git_dir, name)) or b"").decode().split()
        sides += heads + [f"{head}^" for head in heads if name == "REVERT_HEAD"]
    squashed = read_if_present(os.path.join(repo.git_dir, "SQUASH_MSG")) or b""
    return sides + [
        found.decode() for found in re.findall(rb"(?m)^commit ([0-9a-f]+)$", squashed)[:1]
    ]
