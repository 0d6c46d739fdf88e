"""The pre-commit framework."""

import re

from scarlog.setup.gates.managers import framework
from scarlog.setup.gates.managers.interface import Request
from scarlog.setup.gates.managers.prek import is_for_prek_only
from scarlog.setup.gates.managers.programs import find_program, output_of
from scarlog.setup.step import Step
from scarlog.store.project import Project
from scarlog.vcs.hook_scripts import (
    PRE_COMMIT,
    PRE_COMMIT_CONFIG,
    author_of,
    framework_config,
    installed_script,
    read_script,
    without_comments,
)
from scarlog.vcs.repo import Repo

NAME = PRE_COMMIT
INSTALL = "pre-commit install"
_NEW_STAGE_NAMES_SINCE = (3, 2)

hooks_without_us = framework.hooks_without_us


def find_config(project: Project) -> str | None:
    repo = project.repo
    script = installed_script(repo, "pre-commit")
    config = framework_config(repo, script) if author_of(script) == NAME else PRE_COMMIT_CONFIG
    if config and read_script(repo.on_disk(config)).strip() and not is_for_prek_only(repo, config):
        return config
    return None


def _program(repo: Repo) -> list[str]:
    """The one that git's hook runs, which need not be the one on PATH."""
    script = installed_script(repo, "pre-commit")
    if python := framework.recorded_program(script, "INSTALL_PYTHON"):
        return [python, "-m", "pre_commit"]
    program = find_program(repo, "pre-commit")
    return [program] if program else []


def _may_be_old(repo: Repo, config: str, program: list[str]) -> bool:
    """With no program to ask, only the file can show that the new stage names are safe."""
    said = output_of(repo, *program, "--version") if program else None
    if version := re.search(r"(\d+)\.(\d+)", said or ""):
        return (int(version[1]), int(version[2])) < _NEW_STAGE_NAMES_SINCE
    text = without_comments(read_script(repo.on_disk(config)))
    return re.search(r"stages:[\s\[\"'-]*pre-(?:commit|push)", text) is None


def join(project: Project, config: str, request: Request) -> list[Step]:
    program = _program(project.repo)
    is_old = _may_be_old(project.repo, config, program)
    steps = framework.join(project, config, NAME, request, is_old)
    return steps + framework.install_hooks(project, config, NAME, program)


def leave(project: Project, config: str, is_shared: bool) -> list[Step]:
    return framework.leave(project, config, _program(project.repo), is_shared)


def fault(project: Project, config: str) -> str | None:
    repo = project.repo
    is_installed = author_of(installed_script(repo, "pre-commit")) == NAME
    if is_installed and not framework.can_read(repo, config, _program(repo)):
        return f"pre-commit is missing or cannot read {config}, so every commit is refused"
    return None
