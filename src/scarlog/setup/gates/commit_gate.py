"""The commit gate: through the repository's hook manager, or else as plain git hooks."""

from scarlog.setup.executable import remember_executable
from scarlog.setup.gates import git_hooks
from scarlog.setup.gates.hook_block import UNTIL_FRAMEWORK_RUNS
from scarlog.setup.gates.managers.interface import Request
from scarlog.setup.gates.managers.table import configured_managers, manager_in_use
from scarlog.setup.gates.source import InstallSource
from scarlog.setup.step import Step
from scarlog.store.project import Project
from scarlog.vcs.commit_hooks import other_gated_trees
from scarlog.vcs.hook_scripts import FRAMEWORKS


def install(project: Project, source: InstallSource | None, source_was_named: bool) -> list[Step]:
    """Plain hooks stand in until the manager's own hooks run scarlog in this clone."""
    git_hooks.clear_uninstalled_mark(project.repo)
    remember_executable(project.repo)
    found = manager_in_use(project)
    if found is None:
        return git_hooks.install(project)
    manager, config = found
    steps = manager.join(project, config, Request(source, source_was_named))
    only_if = ""
    if manager.NAME in FRAMEWORKS and not manager.hooks_without_us(project, config):
        only_if = UNTIL_FRAMEWORK_RUNS
    return steps + git_hooks.install(project, only_if)


def uninstall(project: Project) -> list[Step]:
    others = other_gated_trees(project.repo)
    steps = []
    for manager, config in configured_managers(project):
        steps += manager.leave(project, config, is_shared=bool(others))
    steps += git_hooks.uninstall(project, others)
    return list(dict.fromkeys(steps))  # two of them may have looked at the same file
