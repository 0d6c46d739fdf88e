"""Work that has not left this clone yet."""

from scarlog.vcs.history import Commit, commits
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import OTHER_CHECKOUTS

_MOST_COMMITS = "--max-count=200"
_NOT_PUSHED = ("HEAD", "--not", "--remotes")


def uncommitted_paths(repo: Repo) -> list[str]:
    rows = repo.git_rows("status", "--porcelain", "-z", "--no-renames")
    paths = [row[len("XY ") :] for row in rows]
    return [path for path in paths if not path.startswith(f"{OTHER_CHECKOUTS}/")]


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
