"""What `init` and `uninstall` ask of git and tell it.

These run rarely, so they go through GitPython.
"""

import os
from typing import Any, NamedTuple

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
    setting = _runner(repo).config(
        "--show-scope", "--type=path", "--get", "core.hooksPath", with_exceptions=False
    )
    scope, _, value = setting.partition("\t")
    machine_wide = scope in ("global", "system") and os.path.isabs(value)
    return HooksFolder(os.path.normpath(path), machine_wide)


def set_local_config(repo: Repo, key: str, value: str) -> None:
    _runner(repo).config("--local", "--replace-all", key, value)


def remove_local_section(repo: Repo, section: str) -> None:
    _runner(repo).config("--local", "--remove-section", section, with_exceptions=False)
