"""What else in Claude Code's settings can keep the hooks from running."""

import os
from collections.abc import Iterator

from scarlog.agents.claude.folders import personal_folder
from scarlog.agents.claude.wiring import LOCAL, SHARED, WIRING
from scarlog.agents.hook_files import bad_entries, our_events
from scarlog.agents.senders import CLAUDE
from scarlog.agents.settings_text import ClientSettings, read_client_settings
from scarlog.base.encoding import decode
from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present
from scarlog.local.policy import SWITCH, switched_off
from scarlog.model.findings import ERROR
from scarlog.setup.agent_files import AgentFile, SettingsFile
from scarlog.setup.doctor.diagnosis import NOTE, Diagnosis
from scarlog.store.project import Project
from scarlog.vcs.repo import Repo

_MANAGED_FOLDERS = (
    "/etc/claude-code",
    "/Library/Application Support/ClaudeCode",
    r"C:\Program Files\ClaudeCode",
)
_INSTALL_LOCAL = "run `scarlog hooks install --local`"


def check_claude(project: Project, files: list[AgentFile], folder: str) -> Iterator[Diagnosis]:
    """`folder` is where the command was run, and so where Claude Code is likely to be launched."""
    settings = {}
    if main_root := project.repo.main_root:  # a linked worktree also gets the main one's
        main_settings = os.path.join(main_root, LOCAL)
        settings[main_settings] = _read_leniently(main_settings)
    for file in files:
        if isinstance(file, SettingsFile) and file.wiring.name == CLAUDE:
            settings[file.wiring.path] = file.settings
    for path, given in settings.items():
        for fault in bad_entries(given):
            message = f"{path}: {fault}, which can disable the whole file"
            yield Diagnosis("settings", ERROR, message, "repair the entry")
    yield from _check_switches(settings)
    if [path for path, given in settings.items() if our_events(given)] == [SHARED]:
        yield _check_launch_folder(project.repo, folder)


def is_wired_by_main_tree(repo: Repo) -> bool:
    if not repo.main_root:
        return False
    return bool(our_events(_read_leniently(os.path.join(repo.main_root, LOCAL))))


def _check_switches(files: dict[str, ClientSettings]) -> Iterator[Diagnosis]:
    """`files` go from the weakest to the strongest, as Claude Code ranks them."""
    personal = os.path.join(personal_folder(), "settings.json")
    managed = {}
    for folder in _MANAGED_FOLDERS:
        path = os.path.join(folder, "managed-settings.json")
        managed[path] = _read_leniently(path)
    every = {personal: _read_leniently(personal), **files, **managed}

    for path, settings in reversed(every.items()):
        if settings.get("disableAllHooks"):
            message = f"{path} sets disableAllHooks"
            yield Diagnosis("switched-off", ERROR, message, "remove that setting")
        if "disableAllHooks" in settings:  # the strongest file that has the key decides
            break
    for path, settings in managed.items():
        if settings.get("allowManagedHooksOnly"):
            message = f"{path} sets allowManagedHooksOnly"
            yield Diagnosis("switched-off", ERROR, message, "ask your administrator")
    environments = {f"`env` in {path}": settings.get("env") for path, settings in every.items()}
    for where, variables in environments.items():
        if isinstance(variables, dict) and switched_off(str(variables.get(SWITCH))):
            yield Diagnosis("switched-off", ERROR, f"{SWITCH} is off in {where}", "unset it")


def _read_leniently(path: str) -> ClientSettings:
    try:
        return read_client_settings(WIRING, decode(read_if_present(path) or b"", path))
    except (ScarlogError, OSError):
        return {}


def _check_launch_folder(repo: Repo, folder: str) -> Diagnosis:
    """For when only the shared settings file has our hooks."""
    problem = f"Claude Code does not read {SHARED}, and no hook runs"
    remedy = f"launch it at the root, or {_INSTALL_LOCAL}, which works from any folder"
    if os.path.realpath(folder) == os.path.realpath(repo.root):
        return Diagnosis("sub-folder", NOTE, f"launched in a sub-folder, {problem}", remedy)
    return Diagnosis("sub-folder", ERROR, f"launched in this sub-folder, {problem}", remedy)
