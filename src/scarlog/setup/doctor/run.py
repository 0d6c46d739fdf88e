"""Asking each question in turn."""

import os

from scarlog.agents.claude import settings as settings_file
from scarlog.agents.claude.settings import LOCAL, SHARED
from scarlog.base.errors import ScarlogError
from scarlog.credentials.scan import redact
from scarlog.model.findings import ERROR
from scarlog.setup.agent_hooks import load_settings
from scarlog.setup.doctor.diagnosis import Diagnosis
from scarlog.setup.doctor.gates import check_gates
from scarlog.setup.doctor.runtime import check_launcher, check_policy, check_state
from scarlog.setup.doctor.wiring import (
    check_launch_folder,
    check_switches,
    check_wiring,
    read_leniently,
)
from scarlog.store.project import working_project
from scarlog.vcs.repo import Repo


def diagnose(repo: Repo, folder: str) -> list[Diagnosis]:
    """`folder` is where the command was run, and so where Claude Code is likely to be launched."""
    project = working_project(repo)
    if not project.layout.adopted:
        return [
            Diagnosis(
                "adoption", ERROR, "this repository has not adopted scarlog", "run `scarlog init`"
            )
        ]
    found, files = list(check_gates(project)), {}
    for path in (SHARED, LOCAL):
        try:
            files[path] = load_settings(project, path)[1]
        except ScarlogError as error:
            found.append(Diagnosis("settings", ERROR, error.message, error.remedy))
    if repo.main_root:  # in a linked worktree, Claude Code also reads the main one's local settings
        main = os.path.join(repo.main_root, LOCAL)
        files = {main: read_leniently(main), **files}
    wired = [path for path, settings in files.items() if settings_file.our_events(settings)]
    found += [*check_wiring(project, files, wired), *check_switches(files), *check_policy(project)]
    if wired:
        found += [
            *check_launch_folder(repo, folder, wired),
            *check_state(repo),
            *check_launcher(project),
        ]
    return [item._replace(message=redact(item.message)) for item in found]
