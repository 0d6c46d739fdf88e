"""The sizes that the budget limits."""

from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.digests import digest
from scarlog.base.layout import folders_above
from scarlog.lint.compare.scope import Scope, Scopes
from scarlog.model.fields import texts_of
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.names import AGENTS, MEMORY, PROSE, likely_names
from scarlog.store.project import Project


class Size(NamedTuple):
    setting: str  # lines, bytes or launch_bytes
    amount: int
    files: list[InstructionFile]  # the largest first

    @property
    def key(self) -> str:
        if self.setting == "launch_bytes":
            return "bytes at launch"
        return f"{self.setting} of {self.files[0].path}"


class AgentsFile(NamedTuple):
    name: str
    path: str  # the real one
    bytes_above: int  # of the files of that name in the folders above it
    content: bytes


def agents_files(project: Project) -> Iterator[AgentsFile]:
    snapshot = project.snapshot
    readable = {file.path for file in project.instructions.files}
    by_folder = {}
    for name in likely_names(snapshot):
        folder, _, last = name.rpartition("/")
        if last == "AGENTS.md" and (path := snapshot.find(name)) in readable:
            by_folder[folder] = AgentsFile(name, str(path), 0, snapshot.text(str(path)).encode())
    for folder, file in by_folder.items():
        above = [by_folder[one] for one in ["", *folders_above(folder)] if one in by_folder]
        yield file._replace(bytes_above=sum(len(one.content) for one in above if one != file))


def heaviest_task(project: Project, room: int) -> tuple[str, list[InstructionFile]] | None:
    """The file for which most loads on demand, and what loads. None if it fits in `room` bytes."""
    instructions = project.instructions
    files = [file for file in instructions.files if file.claude and not file.at_launch]
    files = [file for file in files if file.kind != PROSE]  # its rendered copy is what loads
    if sum(file.document.bytes for file in files) <= room:
        return None
    scopes = [(Scope(file.base, texts_of(file.globs)), file.document.bytes) for file in files]

    def compute() -> tuple[str, list[int]]:
        files_in = Scopes(project).files_in
        loaded: dict[str, list[int]] = {}
        for position, (scope, _) in enumerate(scopes):
            for path in files_in(scope):
                loaded.setdefault(path.lower(), []).append(position)
        totals = {path: sum(scopes[one][1] for one in own) for path, own in loaded.items()}
        path = max(project.snapshot.paths, key=lambda path: totals.get(path.lower(), 0))
        return path, loaded.get(path.lower(), [])

    key = digest(repr(scopes), *project.snapshot.paths)
    path, positions = project.cache.get("heaviest task", key, compute)
    loaded = sorted((files[one] for one in positions), key=lambda file: -file.document.bytes)
    return (path, loaded) if sum(file.document.bytes for file in loaded) > room else None


def measure(project: Project) -> Iterator[Size]:
    for file in project.instructions.files:
        # AGENTS.md counts while it stands in for CLAUDE.md.
        if file.claude and file.kind in (MEMORY, AGENTS):
            yield Size("lines", file.document.lines, [file])
            yield Size("bytes", file.document.bytes, [file])
    if launch := project.instructions.at_launch:
        yield Size("launch_bytes", project.instructions.launch_bytes, launch)
