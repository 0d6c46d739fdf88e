"""The areas that each version of a generated file was rendered from.

Generated text is in the order of ids and file names, and shows neither. Git tells a merge driver
no commit, so each version is looked up by its content.
"""

from scarlog.base.encoding import Decoded, decode
from scarlog.merging.parts import LeftToGit, Versions
from scarlog.model.rules import Area
from scarlog.render.views import area_view
from scarlog.store.project import Project
from scarlog.vcs.file_versions import commit_with_file, with_stashed_files

# With the prose of each, in the order in which they are rendered.
Areas = list[tuple[Area, str]]


def find_sources(on_disk: Project, files: Versions[Decoded], path: str) -> Versions[Areas]:
    repo = on_disk.repo
    found: list[Areas | None] = []
    for file in files:
        commit = commit_with_file(repo, path, file.encode(file.text)) if file.text else None
        if commit:
            found.append(_areas_of(Project(with_stashed_files(repo, commit))))
        elif decode(on_disk.snapshot.peek(path) or b"", path).plain == file.plain:
            found.append(_areas_of(on_disk))
        else:
            found.append(None)
    base, ours, theirs = found
    if ours is None or theirs is None:  # as for a patch from elsewhere
        raise LeftToGit("the sources of one side are not in this repository")
    # An area that git does not track yet stays on disk while its rendered text is in the stash.
    names = {area.name for area, _ in (base or []) + theirs}
    untracked = [(area, prose) for area, prose in _areas_of(on_disk) if area.name not in names]
    return Versions(base or [], ours, theirs + untracked)


def _areas_of(project: Project) -> Areas:
    return [(area, area_view(project, area).prose) for area in project.areas]
