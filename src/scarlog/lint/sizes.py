"""The sizes that the budget limits."""

from collections.abc import Iterator
from typing import NamedTuple

from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.names import AGENTS, MEMORY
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


def measure(project: Project) -> Iterator[Size]:
    for file in project.instructions.files:
        # AGENTS.md counts while it stands in for CLAUDE.md.
        if file.claude and file.kind in (MEMORY, AGENTS):
            yield Size("lines", file.document.lines, [file])
            yield Size("bytes", file.document.bytes, [file])
    if launch := project.instructions.at_launch:
        yield Size("launch_bytes", project.instructions.launch_bytes, launch)
