"""`context`: what Claude Code loads at launch and for given files, and what the records say of those files."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.layout import folders_above
from scarlog.matching.globs import Globs
from scarlog.model.defects import Defect, newest_first
from scarlog.model.rules import Rule
from scarlog.store.instructions.loading import MAX_HOPS, ROOT_MEMORY, InstructionFile
from scarlog.store.instructions.names import IMPORTED, PROSE, RULES_FOLDER
from scarlog.store.project import Project
from scarlog.vcs.change import Change
from scarlog.vcs.history import merge_base
from scarlog.vcs.snapshot import Snapshot
from scarlog.vcs.work_tree import WorkTree


class Context(NamedTuple):
    launch: list[InstructionFile]
    on_demand: list[InstructionFile]
    rules: list[Rule]
    defects: list[Defect]  # the newest first


def changed_since(tree: WorkTree, base: str) -> list[str]:
    """The files that this branch changes, committed or not."""
    return sorted(Change(tree, merge_base(tree.repo, base)).paths)


def with_ignored_instructions(tree: WorkTree, paths: list[str]) -> Project:
    """The project as Claude Code finds it on disk: it loads instruction files, and their imports, that git ignores."""
    files = _files_in(tree, paths)
    folders = {"", *(f"{folder}/" for file in files for folder in folders_above(file))}
    names = {folder + name for folder in folders for name in (*ROOT_MEMORY, "AGENTS.md")}
    names |= {path for folder in folders for path in tree.listing(folder + RULES_FOLDER)}
    project = Project(tree)
    ignored: set[str] = set()
    for _ in range(MAX_HOPS + 2):
        names |= {link.target for link in project.instructions.links if link.target}
        found = {path for name in names for path in _ignored_on_disk(tree, name)}
        if found <= ignored:
            break
        ignored |= found
        project = Project(tree.with_ignored(ignored))
    return project


def _ignored_on_disk(tree: WorkTree, name: str) -> list[str]:
    """The name and the file that it leads to, where they are on disk alone."""
    if not os.path.isfile(tree.repo.on_disk(name)):
        return []
    try:
        return [path for path in (name, tree.resolve(name)) if path not in tree]
    except Unreadable:  # a link out of the repository, which is then listed as unreadable
        return [name]


def context_for(project: Project, paths: list[str]) -> Context:
    """A path may be a folder, or a file that does not exist yet."""
    files = _files_in(project.snapshot, paths)
    candidates = [file for file in project.instructions.files if file.claude and not file.at_launch]
    triggered = {
        file.path: file
        for file in candidates
        if file.kind not in (IMPORTED, PROSE)
        and _applies(file.base, [value.text for value in file.globs], files)
    }
    by_path = {file.path: file for file in candidates}
    while imported := {
        link.target: by_path[link.target]
        for link in project.instructions.links
        if link.source.path in triggered and link.target in by_path and link.target not in triggered
    }:
        triggered.update(imported)
    rules = [
        rule for area in project.areas if _applies("", area.globs, files) for rule in area.rules
    ]
    on_demand = sorted(triggered.values(), key=lambda file: (-file.document.bytes, file.path))
    return Context(project.instructions.at_launch, on_demand, rules, _defects_in(project, paths))


def _files_in(snapshot: Snapshot, paths: list[str]) -> list[str]:
    """A folder stands for its files."""
    return [file for path in paths for file in snapshot.under(path) or [path]]


def _defects_in(project: Project, paths: list[str]) -> list[Defect]:
    """The entries whose `where` names one of these files, a file in one of these folders, or a folder above them."""
    wanted = set(paths)
    above = {folder for path in paths for folder in folders_above(path)}

    def concerns(path: str) -> bool:
        return path in wanted or path in above or not wanted.isdisjoint(["", *folders_above(path)])

    found = [defect for defect in project.defects if any(map(concerns, defect.blamed))]
    return newest_first(found)


def _applies(base: str, patterns: Iterable[str], files: list[str]) -> bool:
    globs, prefix = Globs(list(patterns)), f"{base}/" if base else ""
    return any(file.startswith(prefix) and globs.matches(file[len(prefix) :]) for file in files)
