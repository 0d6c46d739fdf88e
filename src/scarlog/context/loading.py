"""What Claude Code loads at launch and for given files, and the records about those files."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.layout import folders_above
from scarlog.matching.globs import Globs
from scarlog.model.defects import Defect, newest_first
from scarlog.model.rules import Rule
from scarlog.store.following.places import followed_defects
from scarlog.store.instructions.exclusions import SETTINGS_FILES
from scarlog.store.instructions.loading import MAX_HOPS, ROOT_MEMORY, InstructionFile, Instructions
from scarlog.store.instructions.names import IMPORTED, PROSE, RULES_FOLDER
from scarlog.store.project import Project
from scarlog.vcs.change import Change
from scarlog.vcs.history import merge_base
from scarlog.vcs.snapshot import Snapshot
from scarlog.vcs.work_tree import WorkTree


class FileContext(NamedTuple):
    launch: list[InstructionFile]
    on_demand: list[InstructionFile]
    rules: list[Rule]
    defects: list[Defect]  # the newest first


def changed_since(tree: WorkTree, base: str) -> list[str]:
    """The files that this branch changes, committed or not."""
    return sorted(Change(tree, merge_base(tree.repo, base)).paths)


def with_ignored_instructions(tree: WorkTree, paths: list[str]) -> Project:
    """The project as Claude Code finds it on disk.

    Claude Code loads instruction files, and their imports, even if git ignores them or they are
    vendored.
    """
    folders = set()
    for file in _files_in(tree, paths):
        folders.update(folders_above(file))
    names = _possible_instruction_files(tree, folders)
    project = _project_visiting(tree, folders)
    ignored: set[str] = set()
    for _ in range(MAX_HOPS + 2):  # each round follows one more import
        names.update(link.target for link in project.instructions.links if link.target)
        found = set()
        for name in names:
            found.update(_ignored_on_disk(tree, name))
        if found <= ignored:
            break
        ignored |= found
        project = _project_visiting(tree.with_ignored(ignored), folders)
    return project


def _project_visiting(tree: WorkTree, folders: set[str]) -> Project:
    project = Project(tree)
    project.instructions = Instructions(project.files, project.own_areas, project.areas, folders)
    return project


def _possible_instruction_files(tree: WorkTree, folders: set[str]) -> set[str]:
    """At the root, and in these folders."""
    prefixes = ["", *(f"{folder}/" for folder in folders)]
    names = set(SETTINGS_FILES)  # they may exclude some
    for prefix in prefixes:
        names.update(prefix + name for name in (*ROOT_MEMORY, "AGENTS.md"))
        names.update(tree.listing(prefix + RULES_FOLDER))
    return names


def _ignored_on_disk(tree: WorkTree, name: str) -> list[str]:
    """The name and the file that it leads to, where they are on disk alone."""
    if not os.path.isfile(tree.repo.on_disk(name)):
        return []
    try:
        return [path for path in (name, tree.resolve(name)) if path not in tree]
    except Unreadable:  # a link out of the repository, which is then listed as unreadable
        return [name]


def context_for(project: Project, paths: list[str]) -> FileContext:
    """A path may be a folder, or a file that does not exist yet."""
    files = _files_in(project.snapshot, paths)
    on_demand = _loaded_on_demand(project, files)
    on_demand.sort(key=lambda file: (-file.document.bytes, file.path))
    rules: list[Rule] = []
    for area in project.areas:
        if _matches_any(area.globs, files):
            rules += area.rules
    defects = _defects_about(project, paths)
    return FileContext(project.instructions.at_launch, on_demand, rules, defects)


def _files_in(snapshot: Snapshot, paths: list[str]) -> list[str]:
    """A folder stands for its files."""
    files = []
    for path in paths:
        files += snapshot.under(path) or [path]
    return files


def _loaded_on_demand(project: Project, files: list[str]) -> list[InstructionFile]:
    """The instruction files that reading these files would load, with their imports."""
    candidates = {}
    loaded = {}
    for file in project.instructions.files:
        if not file.claude or file.at_launch:
            continue
        candidates[file.path] = file
        if file.kind in (IMPORTED, PROSE):
            continue
        patterns = [value.text for value in file.globs]
        if _matches_any(patterns, files, file.base):
            loaded[file.path] = file

    while True:
        targets = {link.target for link in project.instructions.links if link.source.path in loaded}
        imported = (candidates.keys() & targets) - loaded.keys()
        if not imported:
            return list(loaded.values())
        for path in imported:
            loaded[path] = candidates[path]


def _matches_any(patterns: Sequence[str], files: list[str], base: str = "") -> bool:
    """The patterns start at the folder `base`."""
    globs = Globs(list(patterns))
    prefix = f"{base}/" if base else ""
    for file in files:
        if file.startswith(prefix) and globs.matches(file.removeprefix(prefix)):
            return True
    return False


def _defects_about(project: Project, paths: list[str]) -> list[Defect]:
    """The entries whose `where` names one of these paths, a folder above one, or a file below."""
    wanted = set(paths)
    above = set()
    for path in paths:
        above.update(folders_above(path))

    def is_related(path: str) -> bool:
        if path in wanted or path in above:
            return True
        root = ""
        return root in wanted or not wanted.isdisjoint(folders_above(path))

    found = []
    for defect in followed_defects(project):
        if any(map(is_related, defect.possible_paths)):
            found.append(defect)
    return newest_first(found)
