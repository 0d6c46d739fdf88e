"""The hook managers, and which of them a repository uses."""

from scarlog.setup.gates.managers import husky, lefthook, pre_commit, prek, simple_git_hooks
from scarlog.setup.gates.managers.interface import Manager
from scarlog.store.project import Project
from scarlog.vcs.hook_scripts import HOOK_FLAGS, HUSKY, author_of, husky_folder, installed_script
from scarlog.vcs.repo import Repo

# The frameworks come last, because the others often call them.
MANAGERS: tuple[Manager, ...] = (lefthook, simple_git_hooks, husky, prek, pre_commit)


def configured_managers(project: Project) -> list[tuple[Manager, str]]:
    """Each with the path of its configuration."""
    found = []
    for manager in MANAGERS:
        if config := manager.find_config(project):
            found.append((manager, config))
    return found


def manager_in_use(project: Project) -> tuple[Manager, str] | None:
    """Of several, the one whose hooks git runs here, or else one that has the gate already."""
    found = configured_managers(project)
    if len(found) > 1:
        installed = _installed_managers(project.repo)
        found.sort(key=lambda item: len(item[0].hooks_without_us(project, item[1])))
        found.sort(key=lambda item: item[0].NAME not in installed)
    return found[0] if found else None


def _installed_managers(repo: Repo) -> list[str | None]:
    if husky_folder(repo.git_path("hooks")):
        return [HUSKY]
    return [author_of(installed_script(repo, hook)) for hook in HOOK_FLAGS]
