"""Which of git's hooks will run scarlog in this clone."""

import os

from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present
from scarlog.base.layout import SETTINGS_PATHS
from scarlog.vcs.repo import Repo, open_repo

# A file in the local state of a work tree that has uninstalled, while other work trees still need
# the hooks that all of them share.
UNINSTALLED = "uninstalled"
FRAMEWORK_CONFIG = ".pre-commit-config.yaml"
FRAMEWORK_MARK = b"pre-commit.com"  # in each hook that the pre-commit framework writes
LEGACY_ENDING = ".legacy"  # the framework moves a hook that it finds to NAME.legacy, and runs it
_FRAMEWORK_IDS = {"pre-commit": b"id: scarlog", "commit-msg": b"id: scarlog-commit-msg"}
_FLAGS = {"pre-commit": b"--staged", "commit-msg": b"--commit-msg"}


def runs_scarlog(repo: Repo, hook: str) -> bool:
    """Whether the hook `pre-commit` or `commit-msg` calls us.

    It may do so itself, through Husky, or through the pre-commit framework.
    """
    path = os.path.normpath(repo.git_path(f"hooks/{hook}"))
    if not os.path.isfile(path) or not os.access(path, os.X_OK) or has_uninstalled(repo):
        return False
    path = os.path.join(editable_hooks_folder(os.path.dirname(path)), hook)
    script = read_if_present(path) or b""
    if FRAMEWORK_MARK in script:
        config = read_if_present(repo.on_disk(FRAMEWORK_CONFIG)) or b""
        if _FRAMEWORK_IDS[hook] in config:
            return True
        script = read_if_present(path + LEGACY_ENDING) or b""
    for line in script.split(b"\n"):
        is_comment = line.strip().startswith(b"#")
        if b"scarlog" in line and _FLAGS[hook] in line and not is_comment:
            return True
    return False


def editable_hooks_folder(folder: str) -> str:
    """Husky regenerates `.husky/_`, whose scripts call those one level up."""
    if folder.endswith(os.path.join(".husky", "_")):
        return os.path.dirname(folder)
    return folder


def message_will_be_checked(repo: Repo) -> bool:
    """Whether `git commit` is running us now, and will run us again once there is a message."""
    in_commit = "GIT_INDEX_FILE" in repo.env and "GIT_AUTHOR_DATE" in repo.env
    # `git am` runs pre-applypatch, which commonly calls pre-commit, and never runs commit-msg.
    applying = os.path.exists(os.path.join(repo.git_dir, "rebase-apply", "applying"))
    skipped = "scarlog-commit-msg" in repo.env.get("SKIP", "")
    return in_commit and not applying and not skipped and runs_scarlog(repo, "commit-msg")


def has_uninstalled(repo: Repo) -> bool:
    return os.path.exists(repo.private(UNINSTALLED))


def is_hook_of_other_trees(repo: Repo) -> bool:
    """Whether `git commit` is running us only because other work trees share its hooks."""
    return "GIT_INDEX_FILE" in repo.env and has_uninstalled(repo)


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
        if other.git_dir != repo.git_dir and is_adopted and not has_uninstalled(other):
            found.append(other)
    return found
