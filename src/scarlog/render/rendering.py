"""`render`: write every generated file, or say which are stale."""

from scarlog.base.errors import naming_file
from scarlog.render.compare import comparable, inspect_output, is_stale
from scarlog.render.frame import RENDERER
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


def staleness(repo: Repo) -> tuple[list[str], list[str]]:
    """The shared outputs that differ from their sources, which a local index is not, and notes.

    The output of another renderer only gets a note, since an upgrade must not fail a build.
    """
    project = working_project(repo)
    outputs = instruction_outputs(project)
    if project.settings.index_mode == "committed":
        outputs.append(index_output(project))
    files = []
    for output in outputs:
        with naming_file(output.path):
            files.append(inspect_output(project, output))
    stale = []
    for current in comparable(files):
        if current.output.path != project.layout.index_file:
            differs = is_stale(project, current)
        else:
            differs = not same_index(current.owned or "", current.output.text or "")
        if differs:
            stale.append(current.real)
    notes = []
    if any(current.renderer > RENDERER for current in files):
        notes.append("what a newer scarlog wrote was not compared; upgrade scarlog")
    elif any(current.renderer < RENDERER for current in files):
        notes.append("what an older scarlog wrote was not compared; run `scarlog render`")
    return stale, notes
