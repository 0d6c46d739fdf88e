"""Husky 8 and 9. Its configuration is a folder of shell scripts, which take our block."""

import os
import posixpath

from scarlog.base.errors import ScarlogError
from scarlog.setup.gates import hook_block
from scarlog.setup.gates.managers.config_text import ask_to_remove
from scarlog.setup.gates.managers.interface import Request
from scarlog.setup.gates.managers.packages import calls_of, manifests
from scarlog.setup.step import Step
from scarlog.store.project import Project
from scarlog.store.writing import real_path
from scarlog.vcs.hook_scripts import (
    HOOK_FLAGS,
    HUSKY,
    calls_scarlog,
    husky_folder,
    leads_to_scarlog,
    read_script,
)

NAME = HUSKY
INSTALL = "npm install"
_USUAL_FOLDER = ".husky"
_OTHER_COMMANDS = ("add", "set", "uninstall")


def find_config(project: Project) -> str | None:
    repo = project.repo
    if installed := husky_folder(os.path.normpath(repo.git_path("hooks"))):
        return repo.path_from_root(installed)
    folder = _folder_in_scripts(project)
    if folder is None and project.snapshot.is_folder(_USUAL_FOLDER):
        folder = _USUAL_FOLDER
    try:
        return real_path(project, folder) if folder else None
    except ScarlogError:  # it lies outside the repository
        return None


def _folder_in_scripts(project: Project) -> str | None:
    for manifest in manifests(project):
        for run_in, arguments in calls_of(project, manifest, "husky"):
            # Husky works only at the root, so any other call is that of a vendored package.
            if run_in != "." or (arguments and arguments[0] in _OTHER_COMMANDS):
                continue
            folders = [word for word in arguments if word not in ("install", "init", "--")]
            return posixpath.normpath(folders[0]) if folders else _USUAL_FOLDER
    return None


def _script(project: Project, config: str, hook: str) -> str:
    return read_script(project.repo.on_disk(f"{config}/{hook}"))


def hooks_without_us(project: Project, config: str) -> list[str]:
    missing = []
    for hook in HOOK_FLAGS:
        if not leads_to_scarlog(project.repo, _script(project, config, hook), hook):
            missing.append(hook)
    return missing


def join(project: Project, config: str, request: Request) -> list[Step]:
    folder = project.repo.on_disk(config)
    if not os.path.isdir(folder) and project.repo.git("ls-files", "--", config):
        return [Step(f"Husky's folder {config} is not checked out, so it was left alone", False)]
    steps = []
    for hook in HOOK_FLAGS:
        steps += hook_block.add(project, folder, hook, only_if=hook_block.IN_HUSKY)
    return steps


def leave(project: Project, config: str, is_shared: bool) -> list[Step]:
    steps = []
    for hook in HOOK_FLAGS:
        steps += hook_block.remove(project.repo, project.repo.on_disk(config), hook)
        if calls_scarlog(_script(project, config, hook), hook):
            steps.append(ask_to_remove(f"{config}/{hook}"))
    return steps


def fault(project: Project, config: str) -> str | None:
    return None  # its hooks need only sh
