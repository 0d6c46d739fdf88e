"""The commit gate: through the repository's hook manager, or else as plain git hooks."""

from scarlog.setup.executable import remember_executable
from scarlog.setup.gates import git_hooks, pre_commit
from scarlog.setup.gates.source import InstallSource
from scarlog.setup.step import Step
from scarlog.store.project import Project
from scarlog.vcs.commit_hooks import other_gated_trees


def install(project: Project, source: InstallSource | None) -> list[Step]:
    git_hooks.clear_uninstalled_mark(project.repo)
    remember_executable(project.repo)
    steps, framework_runs_us = pre_commit.install(project, source)
    if not framework_runs_us:
        steps += git_hooks.install(project)
    return steps


def uninstall(project: Project) -> list[Step]:
    others = other_gated_trees(project.repo)
    steps = pre_commit.uninstall(project, is_shared=bool(others))
    return steps + git_hooks.uninstall(project, others)
