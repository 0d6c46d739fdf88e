"""Choosing the file to split, and carrying a plan out."""

from typing import NamedTuple

from scarlog.authoring.drafts import Drafts
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.text import lines_of
from scarlog.render.write import Rendered
from scarlog.split.plan import Move
from scarlog.split.sections import Section, sections_of
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.names import AGENTS, MEMORY, PROSE
from scarlog.store.instructions.passages import Heading
from scarlog.store.project import Project


class FileToSplit(NamedTuple):
    file: InstructionFile
    text: str
    sections: list[Section]

    @property
    def path(self) -> str:
        return self.file.path


def file_to_split(project: Project, path: str | None) -> FileToSplit | None:
    """The named file, or else the largest CLAUDE.md that loads at launch, if there is one."""
    files = [file for file in project.instructions.files if _can_be_split(file)]
    if path is None:
        files = [file for file in files if _is_shared_memory(project, file)]
    else:
        files = _named_files(project, files, path)
    if not files:
        return None
    largest = max(files, key=lambda file: file.document.bytes)
    text = project.snapshot.text(largest.path)
    with naming_file(largest.path):
        return FileToSplit(largest, text, sections_of(text))


def _can_be_split(file: InstructionFile) -> bool:
    is_unscoped = file.at_launch or (file.kind == PROSE and not file.globs)
    return is_unscoped and not file.document.generated and file.is_prose


def _is_shared_memory(project: Project, file: InstructionFile) -> bool:
    return file.kind in (MEMORY, AGENTS) and not project.instructions.is_personal(file)


def _named_files(
    project: Project, candidates: list[InstructionFile], path: str
) -> list[InstructionFile]:
    files = [file for file in candidates if file.path == project.snapshot.find(path)]
    if not files or project.layout.in_library(files[0].path):
        raise ScarlogError(
            f"{path} is not a hand-written file that loads at launch",
            "`scarlog context` lists those",
        )
    if project.instructions.is_personal(files[0]):
        raise ScarlogError(
            f"{path} is personal, and `split` moves text into the team's files",
            "to share some of it, move that text into CLAUDE.md yourself",
        )
    return files


def apply_moves(project: Project, subject: FileToSplit, moves: list[Move]) -> Rendered:
    """Each section goes into its area's prose word for word, under copies of its headings."""
    drafts = Drafts(project)
    for target in drafts.missing_targets(subject.file):
        if not project.layout.adopted:
            raise ScarlogError(
                f"other agents read {subject.path}, "
                "and only the settings can point them to what moves",
                "run `scarlog init` first",
            )
        drafts.add_target(target)

    lines = lines_of(subject.text)
    moved: set[int] = set()
    open_headings: dict[str, tuple[Heading, ...]] = {}  # by area: those above its last section
    for move in moves:
        section = move.section
        headings = ""
        for parent in section.parents:
            if parent not in open_headings.get(move.area, ()):
                headings += "".join(lines[parent.start : parent.end]) + "\n"
        open_headings[move.area] = section.parents
        drafts.area_file(move.area, move.paths)
        drafts.add_prose(move.area, headings + section.text)
        moved.update(range(section.start, section.end))
    drafts.cut(subject.path, moved)
    return drafts.write()
