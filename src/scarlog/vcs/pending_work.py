"""Work that has not left this clone yet."""

import os

from scarlog.vcs.history import Commit, commits
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import OTHER_CHECKOUTS

_MOST_COMMITS = "--max-count=200"
_CLOCK_LAG = 0.02  # seconds; files get their times from a coarser clock
_NOT_PUSHED = ("HEAD", "--not", "--remotes")


def uncommitted_since(repo: Repo, seconds: float) -> list[str]:
    """The uncommitted paths that were last changed after that time."""
    rows = repo.git_rows("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
    paths = [row[len("XY ") :] for row in rows]
    ours = [path for path in paths if not path.startswith(f"{OTHER_CHECKOUTS}/")]
    return [path for path in ours if _last_change(repo.on_disk(path)) >= seconds - _CLOCK_LAG]


def _last_change(place: str) -> float:
    """A file that is gone has changed its folder."""
    while not os.path.lexists(place):
        place = os.path.dirname(place)
    status = os.lstat(place)
    return max(status.st_mtime, status.st_ctime)  # a move keeps the first


def unpushed_count(repo: Repo) -> int:
    if not repo.try_git("remote"):
        return 0
    return int(repo.try_git("rev-list", "--count", *_NOT_PUSHED) or 0)


def unpushed_commits(repo: Repo) -> list[Commit]:
    if not repo.commit_id("HEAD") or not repo.try_git("remote"):
        return []
    return commits(repo, _MOST_COMMITS, *_NOT_PUSHED)


def own_commits_since(repo: Repo, seconds: float) -> list[Commit]:
    """Those on this branch that have the configured author."""
    if not repo.commit_id("HEAD"):
        return []
    options = [_MOST_COMMITS, f"--since=@{int(seconds)} +0000"]
    if email := repo.try_git("config", "user.email"):
        options += ["--fixed-strings", f"--author=<{email}>"]
    return commits(repo, *options, "HEAD")
