"""`library sync`: pin a copy of the shared library, so that nothing else needs the network."""

from typing import NamedTuple

from scarlog.authoring.library_source import LibraryContents, read_source
from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError
from scarlog.base.layout import FORMAT_VERSION, LIBRARY_LOCK, stem
from scarlog.model.findings import errors_among
from scarlog.render.backups import back_up, lines_not_in
from scarlog.render.blocked import BrokenSources
from scarlog.render.write import Rendered
from scarlog.store.library_digests import content_digest, is_as_pinned
from scarlog.store.project import Project, working_project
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
    wanted = project.settings.library
    if faults := errors_among(project.settings_faults):
        raise BrokenSources(faults)
    if not wanted.source:
        raise ScarlogError("no library is set", f"add `{_EXAMPLE}` to {project.layout.settings}")
    library = read_source(repo, wanted.source, wanted.rev)
    with exclusive(repo):
        changes = _write_copy(working_project(repo), library, force)
    topics = {stem(name): stem(name) in wanted.topics for name in library.files}
    return Synced(library.commit, topics, changes)


def _write_copy(project: Project, library: LibraryContents, force: bool) -> Rendered:
    folder = project.layout.library
    present = _present_files(project, library)
    current = set()  # a formatter may have laid these out in its own way
    edited = []
    for name, text in sorted(present.items()):
        if content_digest(name, text) == content_digest(name, library.files.get(name, "")):
            current.add(name)
        elif not is_as_pinned(name, text, project.pinned.get(name)):
            edited.append(name)
    if edited and not force:
        paths = ", ".join(f"{folder}/{name}" for name in edited)
        raise ScarlogError(
            f"{paths} was not written by the last sync, or was edited",
            "make the change in the library, then run `scarlog library sync --force`, "
            "which keeps a backup",
        )

    changes = Rendered([], [], [])
    for name in edited:
        lost = lines_not_in(present[name], library.files.get(name, ""))
        backup = back_up(project.repo, f"{folder}/{name}", Decoded(present[name]), lost)
        changes.backups.append(backup)
    for name in sorted(present.keys() - library.files.keys()):
        project.repo.remove(real_path(project, f"{folder}/{name}"))
        changes.removed.append(f"{folder}/{name}")
    for name, text in {**library.files, LIBRARY_LOCK: _lock_text(library)}.items():
        if name not in current and save(project, f"{folder}/{name}", text.encode()):
            changes.written.append(f"{folder}/{name}")
    return changes


def _present_files(project: Project, library: LibraryContents) -> dict[str, str]:
    """The copy's texts by file name. A file in neither the library nor the lock is left alone."""
    present = {}
    for name in {*library.files, *project.pinned}:
        if file := load(project, f"{project.layout.library}/{name}"):
            present[name] = file.plain
    return present


def _lock_text(library: LibraryContents) -> str:
    lock: dict[str, object] = {"version": FORMAT_VERSION}
    if library.commit:
        lock["commit"] = library.commit
    lock["files"] = {name: content_digest(name, text) for name, text in library.files.items()}
    return _LOCK_HEADER + dump(lock)
