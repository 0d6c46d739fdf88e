"""Which of git's hooks will run scarlog in this clone."""

import os

from scarlog.base.errors import ScarlogError
from scarlog.base.layout import SETTINGS_PATHS
from scarlog.base.marked_blocks import HASH
from scarlog.vcs.hook_scripts import (
    FRAMEWORKS,
    HUSKY,
    LEGACY_ENDING,
    author_of,
    calls_scarlog,
    husky_folder,
    leads_to_scarlog,
    read_script,
)
from scarlog.vcs.hook_switches import switch_against
from scarlog.vcs.pending_commit import is_in_commit
from scarlog.vcs.repo import Repo, open_repo

# A file in the local state of a work tree that has uninstalled, while other work trees still need
# the hooks that all of them share.
UNINSTALLED = "uninstalled"


def runs_scarlog(repo: Repo, hook: str) -> bool:
    """Whether the hook `pre-commit` or `commit-msg` calls us, itself or through a manager."""
    return why_not_run(repo, hook) is None


def why_not_run(repo: Repo, hook: str) -> str | None:
    """None if git runs scarlog at this hook."""
    path = os.path.normpath(repo.git_path(f"hooks/{hook}"))
    if has_uninstalled(repo):
        return "this work tree has uninstalled it"
    if not os.path.isfile(path):
        return "the hook is not installed"
    if not os.access(path, os.X_OK):
        return "the hook's file is not executable"
    husky = husky_folder(os.path.dirname(path))
    script = read_script(os.path.join(husky, hook) if husky else path)
    manager = HUSKY if husky else author_of(script)
    if not leads_to_scarlog(repo, script, hook):
        if manager in FRAMEWORKS and calls_scarlog(read_script(path + LEGACY_ENDING), hook):
            return None
        return "the hook does not call it"
    # Our block stands above the lines that a manager generated, and so above its switches.
    if manager is None or (HASH.begin in script and not husky):
        return None
    if switch := switch_against(repo, manager, hook):
        return f"{switch} switches it off"
    return None


def message_will_be_checked(repo: Repo) -> bool:
    """Whether `git commit` is running us now, and will run us again once there is a message."""
    in_commit = is_in_commit(repo) and "GIT_AUTHOR_DATE" in repo.env
    # `git am` runs pre-applypatch, which commonly calls pre-commit, and never runs commit-msg.
    applying = os.path.exists(os.path.join(repo.git_dir, "rebase-apply", "applying"))
    return in_commit and not applying and runs_scarlog(repo, "commit-msg")


def has_uninstalled(repo: Repo) -> bool:
    return os.path.exists(repo.private(UNINSTALLED))


def is_hook_of_other_trees(repo: Repo) -> bool:
    """Whether `git commit` is running us only because other work trees share its hooks."""
    return is_in_commit(repo) and has_uninstalled(repo)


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
