"""Whether each agent's file calls the hooks, and what that agent cannot do with them."""

from collections.abc import Iterator

from scarlog.agents.claude.wiring import LOCAL
from scarlog.agents.senders import CLAUDE
from scarlog.agents.wiring import Wiring
from scarlog.base.text import listing
from scarlog.model.findings import ERROR, WARNING
from scarlog.setup.agent_files import AgentFile
from scarlog.setup.agent_hooks import missing_target
from scarlog.setup.agent_signs import agents_in_use
from scarlog.setup.doctor.diagnosis import NOTE, OK, Diagnosis
from scarlog.store.project import Project


def check_file(project: Project, file: AgentFile) -> Iterator[Diagnosis]:
    """For one that has any of our hooks."""
    path = file.wiring.path
    if file.missing_events:
        message = f"{path} has no scarlog hook for {listing(file.missing_events)}"
        yield Diagnosis("settings", ERROR, message, _how_to_install(file.wiring))
    elif not file.is_current:
        message = f"scarlog's entries in {path} were edited, or are out of date"
        yield Diagnosis("settings", WARNING, message, _how_to_install(file.wiring))
    else:
        yield Diagnosis("settings", OK, f"{path} has the hooks for {file.wiring.title}")
    if path != LOCAL:
        for ignored in sorted(project.repo.ignored([path, project.layout.launcher])):
            message = f"git ignores {ignored}, so clones and worktrees lack it"
            yield Diagnosis("settings", WARNING, message, f"run `git add -f {ignored}`")


def check_agents(project: Project, wired: list[Wiring]) -> Iterator[Diagnosis]:
    for wiring in wired:
        yield Diagnosis("trust", NOTE, f"in {wiring.title}, each person has to {wiring.trust}")
        if wiring.limits:
            message = f"in {wiring.title}, the hooks cannot {'; or '.join(wiring.limits)}"
            yield Diagnosis("limits", NOTE, message)
        if advice := missing_target(project, wiring):
            yield Diagnosis("targets", NOTE, advice)
    names = {wiring.name for wiring in wired}
    for wiring in agents_in_use(project):
        if wiring.name not in names:
            message = f"the {wiring.title} hooks are not installed"
            severity = NOTE if wired else ERROR
            yield Diagnosis("settings", severity, message, _how_to_install(wiring))


def _how_to_install(wiring: Wiring) -> str:
    flag = "" if wiring.name == CLAUDE else f" --agent {wiring.name}"
    return f"run `scarlog hooks install{' --local' if wiring.path == LOCAL else flag}`"
