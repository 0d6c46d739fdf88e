"""The commit gate in this clone's git hooks, wherever no manager runs it."""

import os

from scarlog.base.files import write_private
from scarlog.setup.gates import hook_block
from scarlog.setup.gates.hook_block import ARGUMENTS
from scarlog.setup.step import Step
from scarlog.store.project import Project
from scarlog.vcs.commit_hooks import UNINSTALLED, has_uninstalled, runs_scarlog
from scarlog.vcs.hook_scripts import husky_folder
from scarlog.vcs.repo import Repo
from scarlog.vcs.setup import hooks_folder, remove_local_section


def clear_uninstalled_mark(repo: Repo) -> None:
    """Make the shared hooks check this work tree again."""
    if has_uninstalled(repo):
        os.unlink(repo.private(UNINSTALLED))


def _own_hooks_folder(repo: Repo) -> str | None:
    """None if other repositories use the folder too, or if the path is a file such as /dev/null."""
    folder = hooks_folder(repo)
    if folder.machine_wide:
        return None
    if os.path.exists(folder.path) and not os.path.isdir(folder.path):
        return None
    return folder.path


def install(project: Project, only_if: str = "") -> list[Step]:
    """`only_if` is a further condition for our block to run."""
    folder = _own_hooks_folder(project.repo)
    if folder is None:
        if all(runs_scarlog(project.repo, hook) for hook in ARGUMENTS):
            return []
        commands = [f"`scarlog check {flags}` to {hook}" for hook, flags in ARGUMENTS.items()]
        problem = "core.hooksPath is not this repository's own folder"
        return [Step(f"no commit gate: {problem}. Add {' and '.join(commands)}", done=False)]
    if husky_folder(folder):  # its scripts are its configuration, and have the block already
        if os.path.isdir(folder):
            return []
        return [Step("git runs no hook here until Husky is installed: run `npm install`", False)]
    steps = []
    for hook in ARGUMENTS:
        steps += hook_block.add(project, folder, hook, only_if)
    return steps


def uninstall(project: Project, others: list[Repo]) -> list[Step]:
    """`others` are the work trees that go on using scarlog.

    They share git's settings, and most often its hooks.
    """
    repo = project.repo
    steps = []
    folders = [_own_hooks_folder(repo)]
    if not others:
        remove_local_section(repo, "scarlog")
        # core.hooksPath may have been set since `init`, as Husky's install does.
        folders.append(os.path.join(repo.common_dir, "hooks"))
    elif not has_uninstalled(repo):
        write_private(repo.private(UNINSTALLED), b"")
        steps.append(Step(f"switched the commit gate off here; {others[0].root} keeps it"))
    for folder in dict.fromkeys(folders):
        if folder is None or folder in map(_own_hooks_folder, others):
            continue
        for hook in ARGUMENTS:
            steps += hook_block.remove(repo, folder, hook)
    return steps
