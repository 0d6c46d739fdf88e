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

_MANAGED = (
    "/etc/claude-code",
    "/Library/Application Support/ClaudeCode",
    r"C:\Program Files\ClaudeCode",
)


def check_wiring(
    project: Project, files: dict[str, ClientSettings], wired: list[str]
) -> Iterator[Diagnosis]:
    if not wired:
        yield Diagnosis("settings", ERROR, "the Claude Code hooks are not installed", INSTALL)
    for path, settings in files.items():
        remedy = INSTALL.replace("install", "install --local") if path != SHARED else INSTALL
        for fault in (faults := settings_file.bad_entries(settings)):
            yield Diagnosis(
                "settings",
                ERROR,
                f"{path}: {fault}, which can disable the whole file",
                "repair the entry",
            )
        if path not in wired:
            continue
        if missing := settings_file.events_not_served(settings):
            yield Diagnosis(
                "settings", ERROR, f"{path} has no scarlog hook for {listing(missing)}", remedy
            )
        elif settings_file.with_ours(settings, project.layout.prefix) != settings:
            yield Diagnosis(
                "settings",
                WARNING,
                f"scarlog's entries in {path} were edited, or are out of date",
                remedy,
            )
        elif not faults:
            yield Diagnosis("settings", OK, f"{path} has the hooks for all {len(EVENTS)} events")
    for path in (
        sorted(project.repo.ignored([SHARED, project.layout.launcher])) if SHARED in wired else ()
    ):
        yield Diagnosis(
            "settings", WARNING, f"git ignores {path}, so clones and worktrees lack it", "commit it"
        )


def check_switches(files: dict[str, ClientSettings]) -> Iterator[Diagnosis]:
    """From the weakest settings file to the strongest."""
    personal = os.path.join(
        os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude"), "settings.json"
    )
    managed = {
        path: read_leniently(path)
        for path in (os.path.join(folder, "managed-settings.json") for folder in _MANAGED)
    }
    every = {personal: read_leniently(personal), **files, **managed}
    deciding = [path for path, settings in every.items() if "disableAllHooks" in settings][-1:]
    for path in [path for path in deciding if every[path]["disableAllHooks"]]:
        yield Diagnosis(
            "switched-off", ERROR, f"{path} sets disableAllHooks", "remove that setting"
        )
    for path in [
        path for path, settings in managed.items() if settings.get("allowManagedHooksOnly")
    ]:
        yield Diagnosis(
            "switched-off", ERROR, f"{path} sets allowManagedHooksOnly", "ask your administrator"
        )
    environments = {f"`env` in {path}": settings.get("env") for path, settings in every.items()}
    for where, variables in {"the environment": dict(os.environ), **environments}.items():
        if isinstance(variables, dict) and switched_off(str(variables.get(SWITCH))):
            yield Diagnosis("switched-off", ERROR, f"{SWITCH} is off in {where}", "unset it")


def read_leniently(path: str) -> ClientSettings:
    try:
        return settings_file.read_client_settings(decode(read_if_present(path) or b"", path))
    except (ScarlogError, OSError):
        return {}


def check_launch_folder(repo: Repo, folder: str, wired: list[str]) -> Iterator[Diagnosis]:
    if wired == [SHARED]:
        here = os.path.realpath(folder) != os.path.realpath(repo.root)
        where = "this sub-folder" if here else "a sub-folder"
        message = f"launched in {where}, Claude Code does not read {SHARED}, and no hook runs"
        remedy = "launch it at the root, or run `scarlog hooks install --local`, which works from any folder"
        yield Diagnosis("sub-folder", ERROR if here else NOTE, message, remedy)
