"""prek, which reads pre-commit's configuration and has files and settings of its own."""

import os
import re

from scarlog.setup.gates.managers import framework
from scarlog.setup.gates.managers.interface import Request
from scarlog.setup.gates.managers.programs import find_program
from scarlog.setup.step import Step
from scarlog.store.project import Project
from scarlog.vcs.hook_scripts import (
    HOOK_IDS,
    LEGACY_ENDING,
    PRE_COMMIT,
    PRE_COMMIT_CONFIG,
    PREK,
    author_of,
    framework_config,
    installed_script,
    read_script,
    without_comments,
)
from scarlog.vcs.repo import Repo

NAME = PREK
INSTALL = "prek install"
_OWN_SETTINGS = r"""repo:\s*["']?builtin\b|\bminimum_prek_version:|(?:files|exclude):[\s{]*glob:"""

hooks_without_us = framework.hooks_without_us


def find_config(project: Project) -> str | None:
    """A file that both frameworks can read is prek's if prek is the one in use here."""
    repo = project.repo
    script = installed_script(repo, "pre-commit")
    author = author_of(script)
    config = framework_config(repo, script if author == NAME else "")
    if config is None or not read_script(repo.on_disk(config)).strip():
        return None
    if author == NAME or config != PRE_COMMIT_CONFIG or is_for_prek_only(repo, config):
        return config
    if author != PRE_COMMIT and _program(repo) and not find_program(repo, PRE_COMMIT):
        return config
    return None


def is_for_prek_only(repo: Repo, config: str) -> bool:
    return bool(re.search(_OWN_SETTINGS, without_comments(read_script(repo.on_disk(config)))))


def _program(repo: Repo) -> list[str]:
    recorded = framework.recorded_program(installed_script(repo, "pre-commit"), "PREK")
    program = recorded or find_program(repo, "prek")
    return [program] if program else []


def join(project: Project, config: str, request: Request) -> list[Step]:
    _put_back_displaced_hooks(project.repo)
    steps = framework.join(project, config, NAME, request, is_old=False)
    return steps + framework.install_hooks(project, config, NAME, _program(project.repo))


def _put_back_displaced_hooks(repo: Repo) -> None:
    """`pre-commit install` sets prek's hooks aside, and then fails on prek's configuration."""
    paths = [repo.git_path(f"hooks/{hook}") for hook in HOOK_IDS]
    if not any(author_of(read_script(path + LEGACY_ENDING)) == NAME for path in paths):
        return
    for path in paths:
        if author_of(read_script(path)) != PRE_COMMIT:
            continue
        if os.path.lexists(path + LEGACY_ENDING):
            os.replace(path + LEGACY_ENDING, path)
        else:
            os.unlink(path)


def leave(project: Project, config: str, is_shared: bool) -> list[Step]:
    return framework.leave(project, config, _program(project.repo), is_shared)


def fault(project: Project, config: str) -> str | None:
    repo = project.repo
    author = author_of(installed_script(repo, "pre-commit"))
    if author == PRE_COMMIT:
        return f"git runs pre-commit, which cannot read {config}"
    if author == NAME and not framework.can_read(repo, config, _program(repo)):
        return f"prek is missing or cannot read {config}, so every commit is refused"
    return None
