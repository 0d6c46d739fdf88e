"""What `init` and `uninstall` ask of git and tell it.

The writes run rarely and give no output, so they go through GitPython.
"""

import os
from typing import Any, NamedTuple

from scarlog.base.read_only import is_read_only
from scarlog.vcs.repo import Repo


class HooksFolder(NamedTuple):
    path: str
    # Set by the user's or the system's configuration, and so used by other repositories too.
    machine_wide: bool


def _runner(repo: Repo) -> Any:
    import git  # it is slow to import, and fails where there is no git

    return git.Git(repo.root)


def hooks_folder(repo: Repo) -> HooksFolder:
    path = repo.git_path("hooks")
    setting = repo.try_git("config", "--show-scope", "--type=path", "--get", "core.hooksPath") or ""
    scope, _, value = setting.partition("\t")
    machine_wide = scope in ("global", "system") and os.path.isabs(value)
    return HooksFolder(os.path.normpath(path), machine_wide)


def _local_file(repo: Repo) -> str:
    """Git refuses `--local` while the variable GIT_CONFIG is set."""
    return f"--file={os.path.join(repo.common_dir, 'config')}"


def can_set_local_config(repo: Repo) -> bool:
    return not is_read_only(os.path.join(repo.common_dir, "config"))


def set_local_config(repo: Repo, key: str, value: str) -> None:
    _runner(repo).config(_local_file(repo), "--replace-all", key, value)


def remove_local_section(repo: Repo, section: str) -> None:
    _runner(repo).config(_local_file(repo), "--remove-section", section, with_exceptions=False)
