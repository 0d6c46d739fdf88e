"""Running each of `doctor`'s checks in turn."""

from scarlog.agents.senders import CLAUDE
from scarlog.agents.wiring import all_wirings
from scarlog.base.errors import ScarlogError
from scarlog.credentials.scan import redact
from scarlog.model.findings import ERROR
from scarlog.setup.agent_files import open_agent_file
from scarlog.setup.agent_hooks import every_wiring, may_call_us
from scarlog.setup.doctor.claude_settings import check_claude, is_wired_by_main_tree
from scarlog.setup.doctor.diagnosis import Diagnosis
from scarlog.setup.doctor.gates import check_commit_gate, check_pull_request_gate
from scarlog.setup.doctor.runtime import check_launcher, check_policy, check_state
from scarlog.setup.doctor.wiring import check_agents, check_file
from scarlog.store.project import working_project
from scarlog.vcs.repo import Repo


def diagnose(repo: Repo, folder: str) -> list[Diagnosis]:
    """`folder` is where the command was run, and so where an agent is likely to be launched."""
    project = working_project(repo)
    if not project.layout.adopted:
        message = "this repository has not adopted scarlog"
        return [Diagnosis("adoption", ERROR, message, "run `scarlog init`")]
    found = [check_commit_gate(project), check_pull_request_gate(project)]

    files = []
    for wiring in every_wiring():
        try:
            files.append(open_agent_file(project, wiring))
        except ScarlogError as error:
            if may_call_us(project, wiring):
                found.append(Diagnosis("settings", ERROR, error.message, error.remedy))
    names = {CLAUDE} if is_wired_by_main_tree(repo) else set()
    for file in files:
        if file.is_wired:
            names.add(file.wiring.name)
            found += check_file(project, file)
    wired = [wiring for wiring in all_wirings() if wiring.name in names]

    found += check_agents(project, wired)
    if CLAUDE in names or not names:
        found += check_claude(project, files, folder)
    found += check_policy(project)
    if wired:
        found += check_state(repo, wired)
        found.append(check_launcher(project))
    return [item._replace(message=redact(item.message)) for item in dict.fromkeys(found)]
