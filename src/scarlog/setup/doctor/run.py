"""Running each of `doctor`'s checks in turn."""

import os

from scarlog.agents.claude import settings as settings_file
from scarlog.agents.claude.settings import LOCAL, SHARED
from scarlog.base.errors import ScarlogError
from scarlog.credentials.scan import redact
from scarlog.model.findings import ERROR
from scarlog.setup.agent_hooks import load_settings
from scarlog.setup.doctor.diagnosis import Diagnosis
from scarlog.setup.doctor.gates import check_commit_gate, check_pull_request_gate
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
        message = "this repository has not adopted scarlog"
        return [Diagnosis("adoption", ERROR, message, "run `scarlog init`")]
    found = [check_commit_gate(project), check_pull_request_gate(project)]

    files = {}
    if repo.main_root:  # in a linked worktree, Claude Code also reads the main one's local settings
        main_settings = os.path.join(repo.main_root, LOCAL)
        files[main_settings] = read_leniently(main_settings)
    for path in (SHARED, LOCAL):
        try:
            _, files[path] = load_settings(project, path)
        except ScarlogError as error:
            found.append(Diagnosis("settings", ERROR, error.message, error.remedy))
    wired = [path for path, settings in files.items() if settings_file.our_events(settings)]

    found += check_wiring(project, files, wired)
    found += check_switches(files)
    found += check_policy(project)
    if wired == [SHARED]:
        found.append(check_launch_folder(repo, folder))
    if wired:
        found += check_state(repo)
        found.append(check_launcher(project))
    return [item._replace(message=redact(item.message)) for item in found]
