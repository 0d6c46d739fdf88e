"""`render`: write every generated file, or say which are stale."""

from scarlog.base.errors import naming_file
from scarlog.render.compare import inspect_output
from scarlog.render.index import index_output, same_index
from scarlog.render.outputs import git_outputs, instruction_outputs, nested_agents_outputs
from scarlog.render.write import Rendered, Update
from scarlog.store.project import Project, working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.repo import Repo


def full_update(project: Project, force: bool = False) -> Update:
    instructions = instruction_outputs(project)
    nested = nested_agents_outputs(project, instructions)
    outputs = [*nested, *instructions, *git_outputs(project), index_output(project)]
    return Update(project, outputs, force)


def render(repo: Repo, force: bool = False) -> Rendered:
    with exclusive(repo):
        project = working_project(repo)
        return full_update(project, force).apply()


def stale_paths(repo: Repo) -> list[str]:
    """The shared outputs that a render would change. A local index is not one of them."""
    project = working_project(repo)
    index = index_output(project) if project.settings.index_mode == "committed" else None
    outputs = instruction_outputs(project)
    if index:
        outputs.append(index)
    stale = []
    for output in outputs:
        with naming_file(output.path):
            current = inspect_output(project, output)
        if not current.stale:
            continue
        if output is index and same_index(current.owned or "", output.text or ""):
            continue
        stale.append(current.real)
    return stale
