"""The bundle that holds nothing. Its stamps say whether the local mechanism index is current."""

from contextlib import suppress

from scarlog.local.bundle import Row
from scarlog.render.blocked import BrokenSources
from scarlog.render.index import index_output
from scarlog.render.write import Update
from scarlog.store.project import Project
from scarlog.store.writing import exclusive, real_path


def write_local_index(project: Project) -> None:
    """Unless git would show it: a hook never changes a tracked file."""
    if not project.layout.adopted or project.settings.index_mode == "committed":
        return
    path = real_path(project, project.layout.index_file)
    if path in project.snapshot or not project.repo.ignored([path]):
        return
    # The hooks and `check` report a fault in the sources.
    with suppress(BrokenSources), exclusive(project.repo):
        Update(project, [index_output(project)]).apply()


def index_rows(project: Project) -> list[Row]:
    write_local_index(project)
    return []
