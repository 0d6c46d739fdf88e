"""How a branch stands to the one that it will be merged into."""

from scarlog.vcs.repo import Repo

_USUAL_NAMES = ("main", "master", "trunk")


def default_branch(repo: Repo) -> str | None:
    """The commit at its tip. A remote's copy comes first, since pull requests go there."""
    names = list(_USUAL_NAMES)
    if configured := repo.try_git("config", "init.defaultBranch"):
        names.insert(0, configured)
    remotes = sorted(repo.git("remote").split(), key=lambda remote: remote != "origin")
    candidates = []
    for remote in remotes:
        candidates += [f"refs/remotes/{remote}/{name}" for name in ("HEAD", *names)]
    candidates += [f"refs/heads/{name}" for name in names]
    listing = repo.git("for-each-ref", "--format=%(refname) %(objectname)", *candidates)
    tips = dict(row.split(" ") for row in listing.splitlines())
    for name in candidates:
        if name in tips:
            return tips[name]
    return None


def picked_into(repo: Repo, target: str) -> set[str]:
    """The commits of HEAD that have a copy in `target`, as a cherry-pick or a rebase leaves."""
    marked = repo.try_git("rev-list", "--cherry-mark", "--right-only", f"{target}...HEAD") or ""
    return {row.removeprefix("=") for row in marked.split() if row.startswith("=")}
