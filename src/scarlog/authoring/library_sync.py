"""`library sync`: pin the shared library into the repository, so that nothing else needs the network."""

from typing import NamedTuple

from scarlog.authoring.library_source import read_source
from scarlog.base.digests import digest
from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError
from scarlog.base.layout import FORMAT_VERSION, LIBRARY_LOCK, stem
from scarlog.model.findings import errors_among
from scarlog.render.backups import back_up, lines_not_in
from scarlog.render.blocked import Blocked
from scarlog.render.write import Rendered
from scarlog.store.project import working_project
from scarlog.store.writing import exclusive, load, real_path, save
from scarlog.store.yaml.write import dump
from scarlog.vcs.repo import Repo

_LOCK_HEADER = (
    "# What `scarlog library sync` pinned here. Edit the library itself, and sync again.\n"
)
_EXAMPLE = "library: {source: ../team-lessons, rev: v3}"


class Synced(NamedTuple):
    commit: str  # empty for a folder
    topics: dict[str, bool]  # whether the project has chosen each
    changes: Rendered


def sync(repo: Repo, force: bool = False) -> Synced:
    project = working_project(repo)
    choice, folder = project.settings.library, project.layout.library
    if faults := errors_among(project.settings_faults):
        raise Blocked(faults)
    if not choice.source:
        raise ScarlogError("no library is set", f"add `{_EXAMPLE}` to {project.layout.settings}")
    files, commit = read_source(repo, choice.source, choice.rev)
    with exclusive(repo):
        project = working_project(repo)
        pinned = project.pinned  # a file that it does not list is never removed
        present = {
            name: file.plain
            for name in {*files, *pinned}
            if (file := load(project, f"{folder}/{name}"))
        }
        edited = sorted(
            n
            for n, text in present.items()
            if text != files.get(n) and digest(text) != pinned.get(n)
        )
        if edited and not force:
            raise ScarlogError(
                f"{', '.join(f'{folder}/{name}' for name in edited)} was not written by the last sync, or was edited",
                "make the change in the library, then run `scarlog library sync --force`, which keeps a backup",
            )
        done = Rendered([], [], [])
        for name in edited:
            lost = lines_not_in(present[name], files.get(name, ""))
            done.backups.append(back_up(repo, f"{folder}/{name}", Decoded(present[name]), lost))
        for name in sorted(present.keys() - files.keys()):
            repo.remove(real_path(project, f"{folder}/{name}"))
            done.removed.append(f"{folder}/{name}")
        lock = {"version": FORMAT_VERSION, **({"commit": commit} if commit else {})}
        lock_text = _LOCK_HEADER + dump(
            {**lock, "files": {name: digest(text) for name, text in files.items()}}
        )
        for name, text in {**files, LIBRARY_LOCK: lock_text}.items():
            if present.get(name) != text and save(project, f"{folder}/{name}", text.encode()):
                done.written.append(f"{folder}/{name}")
    return Synced(commit, {stem(name): stem(name) in choice.topics for name in files}, done)
