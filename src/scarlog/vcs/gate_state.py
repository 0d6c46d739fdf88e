"""The commit gate as it stands in a clone, and what would keep git from running it."""

import os
import re
from functools import cached_property

from scarlog.base.errors import ScarlogError
from scarlog.base.system_text import from_system
from scarlog.vcs.commit_hooks import runs_scarlog
from scarlog.vcs.hook_scripts import (
    HOOK_FLAGS,
    HUSKY,
    LEGACY_ENDING,
    author_of,
    calls_scarlog,
    husky_folder,
    leads_to_scarlog,
    read_script,
)
from scarlog.vcs.repo import Repo

# An `exit` that nothing guards, and that comes first.
_EXITS_AT_ONCE = r"(?:[ \t]*(?:#.*)?\n)*[ \t]*exit(?: +0)?[ \t]*(?:[#;].*)?(?:\n|$)"


def _runs(repo: Repo, hook: str) -> bool:
    try:
        return runs_scarlog(repo, hook)
    except ScarlogError:  # git gives no path below a `core.hooksPath` of `/dev/null`
        return False


def alias_of(repo: Repo, name: str) -> str:
    return repo.try_git("config", "--get", f"alias.{name}") or ""


class GateState:
    def __init__(self, repo: Repo) -> None:
        self.repo = repo

    @cached_property
    def hooks(self) -> list[str]:
        """Those of git's hooks that run scarlog now."""
        return [hook for hook in HOOK_FLAGS if _runs(self.repo, hook)]

    @cached_property
    def _hooks_folder(self) -> str:
        return self.repo.git_path("hooks")

    @cached_property
    def files(self) -> dict[str, str]:
        """The scripts between git and scarlog, each with its hook. Links are not followed."""
        files = {}
        for hook in self.hooks:
            folder = os.path.realpath(self._hooks_folder)
            place = os.path.join(folder, hook)
            files[place] = hook
            files[os.path.realpath(place)] = hook
            if husky := husky_folder(folder):
                files[os.path.join(husky, hook)] = hook
            if calls_scarlog(read_script(place + LEGACY_ENDING), hook):
                files[place + LEGACY_ENDING] = hook
        return files

    def is_run_by(self, program: str) -> bool:
        """Whether git reaches it through the hook manager of that name."""
        managers = {author_of(read_script(place)) for place in self.files}
        if husky_folder(self._hooks_folder):
            managers.add(HUSKY)
        return program in {manager.lower() for manager in managers if manager}

    def needs_to_be_executable(self, place: str) -> bool:
        """Husky 9 hands the team's scripts to `sh`."""
        return place in self.files and os.access(place, os.X_OK)

    def runs_from(self, hooks_path: str | None) -> bool:
        """Whether it would still run with this `core.hooksPath`, or with None without one."""
        if hooks_path is None:
            hooks_path = from_system(os.path.join(self.repo.common_dir, "hooks"))
        if not hooks_path:
            return False
        repo = self.repo.with_variables(
            GIT_CONFIG_COUNT="1", GIT_CONFIG_KEY_0="core.hooksPath", GIT_CONFIG_VALUE_0=hooks_path
        )
        return all(_runs(repo, hook) for hook in self.hooks)

    def runs_with_script(self, place: str, script: str) -> bool:
        """Whether it would still run if one of its `files` held this text."""
        if re.match(_EXITS_AT_ONCE, script):
            return False
        hook = self.files[place]
        if leads_to_scarlog(self.repo, script, hook):
            return True
        # Husky's own script names neither the hook nor scarlog.
        old_script = read_script(place)
        return not leads_to_scarlog(self.repo, old_script, hook) and old_script.strip() in script
