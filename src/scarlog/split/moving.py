"""Choosing the file to split, and carrying a plan out."""

from typing import NamedTuple

from scarlog.authoring.drafts import Drafts
from scarlog.base.errors import ScarlogError, blaming
from scarlog.base.text import lines_of
from scarlog.render.write import Rendered
from scarlog.split.plan import Move
from scarlog.split.sections import Section, sections_of
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.names import AGENTS, MEMORY, PROSE
from scarlog.store.project import Project


class Subject(NamedTuple):
    """The file to split."""

    file: InstructionFile
    text: str
    sections: list[Section]

    @property
    def path(self) -> str:
        return self.file.path


def subject_of(project: Project, path: str | None) -> Subject | None:
    """The named file, or the largest CLAUDE.md that loads at launch. None if there is no such file."""
    unscoped = [
        f for f in project.instructions.files if f.at_launch or (f.kind == PROSE and not f.globs)
    ]
    files = [file for file in unscoped if not file.document.generated and file.is_prose]
    if path is not None:
        files = [file for file in files if file.path == project.snapshot.find(path)]
        if not files or project.layout.in_library(files[0].path):
            raise ScarlogError(
                f"{path} is not a hand-written file that loads at launch",
                "`scarlog context` lists those",
            )
        if project.instructions.is_personal(files[0]):
            remedy = "to share some of it, move that text into CLAUDE.md yourself"
            raise ScarlogError(
                f"{path} is personal, and `split` moves text into the team's files", remedy
            )
    else:
        files = [
            file
            for file in files
            if file.kind in (MEMORY, AGENTS) and not project.instructions.is_personal(file)
        ]
    if not files:
        return None
    largest = max(files, key=lambda file: file.document.bytes)
    text = project.snapshot.text(largest.path)
    with blaming(largest.path):
        return Subject(largest, text, sections_of(text))


def carry_out(project: Project, subject: Subject, moves: list[Move]) -> Rendered:
    """Each section goes into its area's prose word for word, below copies of the headings that it stood under."""
    drafts, lines = Drafts(project), lines_of(subject.text)
    for target in drafts.missing_targets(subject.file):
        if not project.layout.adopted:
            message = f"other agents read {subject.path}, and only the settings can point them to what moves"
            raise ScarlogError(message, "run `scarlog init` first")
        drafts.add_target(target)
    latest: dict[str, Section] = {}
    for move in moves:
        shown = latest[move.area].parents if move.area in latest else ()
        parents = [parent for parent in move.section.parents if parent not in shown]
        trail = "".join("".join(lines[parent.start : parent.end]) + "\n" for parent in parents)
        drafts.area_file(move.area, move.paths)
        drafts.add_prose(move.area, trail + move.section.text)
        latest[move.area] = move.section
    drafts.cut(
        subject.path,
        {number for move in moves for number in range(move.section.start, move.section.end)},
    )
    return drafts.write()
