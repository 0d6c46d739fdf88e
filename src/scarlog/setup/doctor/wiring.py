"""Whether Claude Code's settings call the hooks."""

import os
from collections.abc import Iterator

from scarlog.agents.claude import settings as settings_file
from scarlog.agents.claude.event import EVENTS
from scarlog.agents.claude.settings import SHARED, ClientSettings
from scarlog.base.encoding import decode
from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present
from scarlog.base.text import listing
from scarlog.local.policy import SWITCH, switched_off
from scarlog.model.findings import ERROR, WARNING
from scarlog.setup.doctor.diagnosis import INSTALL, NOTE, OK, Diagnosis
from scarlog.store.project import Project
from scarlog.vcs.repo import Repo

_MANAGED_FOLDERS = (
    "/etc/claude-code",
    "/Library/Application Support/ClaudeCode",
    r"C:\Program Files\ClaudeCode",
)
_INSTALL_LOCAL = "run `scarlog hooks install --local`"


def check_wiring(
    project: Project, files: dict[str, ClientSettings], wired: list[str]
) -> Iterator[Diagnosis]:
    """`wired` are the paths of those settings files that have any of our hooks."""
    if not wired:
        yield Diagnosis("settings", ERROR, "the Claude Code hooks are not installed", INSTALL)
    for path, settings in files.items():
        yield from _check_settings_file(project, path, settings, is_wired=path in wired)
    if SHARED in wired:
        for path in sorted(project.repo.ignored([SHARED, project.layout.launcher])):
            message = f"git ignores {path}, so clones and worktrees lack it"
            yield Diagnosis("settings", WARNING, message, "commit it")


def _check_settings_file(
    project: Project, path: str, settings: ClientSettings, is_wired: bool
) -> Iterator[Diagnosis]:
    faults = settings_file.bad_entries(settings)
    for fault in faults:
        message = f"{path}: {fault}, which can disable the whole file"
        yield Diagnosis("settings", ERROR, message, "repair the entry")
    if not is_wired:
        return
    remedy = INSTALL if path == SHARED else _INSTALL_LOCAL
    if missing := settings_file.events_not_served(settings):
        message = f"{path} has no scarlog hook for {listing(missing)}"
        yield Diagnosis("settings", ERROR, message, remedy)
    elif settings_file.with_ours(settings, project.layout.prefix) != settings:
        message = f"scarlog's entries in {path} were edited, or are out of date"
        yield Diagnosis("settings", WARNING, message, remedy)
    elif not faults:
        yield Diagnosis("settings", OK, f"{path} has the hooks for all {len(EVENTS)} events")


def check_switches(files: dict[str, ClientSettings]) -> Iterator[Diagnosis]:
    """`files` go from the weakest to the strongest, as Claude Code ranks them."""
    personal_folder = os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")
    personal = os.path.join(personal_folder, "settings.json")
    managed = {}
    for folder in _MANAGED_FOLDERS:
        path = os.path.join(folder, "managed-settings.json")
        managed[path] = read_leniently(path)
    every = {personal: read_leniently(personal), **files, **managed}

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
    for where, variables in {"the environment": dict(os.environ), **environments}.items():
        if isinstance(variables, dict) and switched_off(str(variables.get(SWITCH))):
            yield Diagnosis("switched-off", ERROR, f"{SWITCH} is off in {where}", "unset it")


def read_leniently(path: str) -> ClientSettings:
    try:
        return settings_file.read_client_settings(decode(read_if_present(path) or b"", path))
    except (ScarlogError, OSError):
        return {}


def check_launch_folder(repo: Repo, folder: str) -> Diagnosis:
    """For when only the shared settings file has our hooks."""
    problem = f"Claude Code does not read {SHARED}, and no hook runs"
    remedy = f"launch it at the root, or {_INSTALL_LOCAL}, which works from any folder"
    if os.path.realpath(folder) == os.path.realpath(repo.root):
        return Diagnosis("sub-folder", NOTE, f"launched in a sub-folder, {problem}", remedy)
    return Diagnosis("sub-folder", ERROR, f"launched in this sub-folder, {problem}", remedy)
