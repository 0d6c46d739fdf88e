"""Which of git's hooks will run scarlog in this clone."""

import os

from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present
from scarlog.base.layout import SETTINGS_PATHS
from scarlog.vcs.repo import Repo, open_repo

# A file in the local state of a work tree that has uninstalled, while others still need the hooks that all share.
UNINSTALLED = "uninstalled"
_FRAMEWORK_IDS = {"pre-commit": b"id: scarlog", "commit-msg": b"id: scarlog-commit-msg"}


def runs_scarlog(repo: Repo, hook: str) -> bool:
    """Whether `pre-commit` or `commit-msg` calls us: itself, through Husky, or through the pre-commit framework."""
    path = os.path.normpath(repo.git_path(f"hooks/{hook}"))
    if not os.path.isfile(path) or not os.access(path, os.X_OK) or _has_uninstalled(repo):
        return False
    folder = os.path.dirname(path)
    if folder.endswith(os.path.join(".husky", "_")):
        path = os.path.join(os.path.dirname(folder), hook)
    script = read_if_present(path) or b""
    if b"pre-commit.com" in script:
        if _FRAMEWORK_IDS[hook] in (
            read_if_present(repo.on_disk(".pre-commit-config.yaml")) or b""
        ):
            return True
        script = read_if_present(path + ".legacy") or b""
    flag = b"--staged" if hook == "pre-commit" else b"--commit-msg"
    return any(
        b"scarlog" in line and flag in line and line.strip()[:1] != b"#"
        for line in script.split(b"\n")
    )


def message_will_be_checked(repo: Repo) -> bool:
    """Whether `git commit` is running us now, and will run us again once there is a message."""
    in_commit = "GIT_INDEX_FILE" in repo.env and "GIT_AUTHOR_DATE" in repo.env
    # `git am` runs pre-applypatch, which commonly calls pre-commit, and never runs commit-msg.
    applying = os.path.exists(os.path.join(repo.git_dir, "rebase-apply", "applying"))
    skipped = "scarlog-commit-msg" in repo.env.get("SKIP", "")
    return in_commit and not applying and not skipped and runs_scarlog(repo, "commit-msg")


def _has_uninstalled(repo: Repo) -> bool:
    return os.path.exists(repo.private(UNINSTALLED))


def is_hook_of_other_trees(repo: Repo) -> bool:
    """Whether `git commit` is running us only because other work trees share its hooks."""
    return "GIT_INDEX_FILE" in repo.env and _has_uninstalled(repo)


def other_gated_trees(repo: Repo) -> list[Repo]:
    """The repository's other work trees that still use scarlog."""
    from scarlog.vcs.origins import work_trees

    found = []
    for root in work_trees(repo):
        try:
            other = open_repo(root)
        except ScarlogError:  # it is bare, or has been deleted
            continue
        is_adopted = any(os.path.exists(other.on_disk(path)) for path in SETTINGS_PATHS)
        if other.git_dir != repo.git_dir and is_adopted and not _has_uninstalled(other):
            found.append(other)
    return found
