"""Choosing the file to split, and carrying a plan out."""

import posixpath
from typing import NamedTuple

from scarlog.authoring.drafts import Drafts
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.text import edited_lines
from scarlog.render.escape import frontmatter_text
from scarlog.render.write import Rendered
from scarlog.split.choices import RULE, SKILL, Choice
from scarlog.split.destinations import path_of
from scarlog.split.parts import Outline
from scarlog.split.references import referred_headings
from scarlog.split.rewriting import Edit, edit_for, moved_text, occasion_for
from scarlog.store.instructions.documents import read_document
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.names import AGENTS, MEMORY, PROSE
from scarlog.store.instructions.pointers import MOVED_HEADER
from scarlog.store.project import Project


class FileToSplit(NamedTuple):
    file: InstructionFile
    outline: Outline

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
        return FileToSplit(largest, Outline(text, _import_lines(project, largest)))


def _import_lines(project: Project, file: InstructionFile) -> list[int]:
    """A file that git ignores is imported too, so a name with an ending counts."""
    links = [link for link in project.instructions.links if link.source.path == file.path]
    mentions = [link.mention for link in links if link.found]
    mentions += [mention for mention in file.document.imports if "." in mention.target]
    return [mention.line - 1 for mention in mentions]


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


def _by_path(project: Project, moves: list[Choice]) -> dict[str, list[Choice]]:
    by_path: dict[str, list[Choice]] = {}
    for move in moves:
        by_path.setdefault(path_of(move, project), []).append(move)
    return by_path


def _edit(project: Project, subject: FileToSplit, moves: list[Choice]) -> Edit:
    names = {subject.file.path, subject.file.name, "CLAUDE.md"}
    referred = referred_headings(project.repo, names, subject.outline)
    return edit_for(subject.outline, _by_path(project, moves), referred)


def bytes_saved(project: Project, subject: FileToSplit, moves: list[Choice]) -> int:
    rest = edited_lines("".join(subject.outline.lines), *_edit(project, subject, moves))
    return subject.file.document.bytes - read_document(rest).bytes


def apply_moves(
    project: Project, subject: FileToSplit, moves: list[Choice]
) -> tuple[Rendered, list[str]]:
    """What was written, and notes."""
    drafts = Drafts(project)
    notes = drafts.keep_readers_of(subject.file) if any(one.to == RULE for one in moves) else []
    for path, own in _by_path(project, moves).items():
        if own[0].to == RULE:
            drafts.area_file(own[0].name, own[0].paths)
        else:
            drafts.append(path, _opening(subject, own))
        drafts.append(path, moved_text(subject.outline, [move.part for move in own]))
    drafts.cut(subject.path, *_edit(project, subject, moves))
    return drafts.write(), notes


def _opening(subject: FileToSplit, moves: list[Choice]) -> str:
    """Links stay as they were written, so the reader has to know where they start."""
    folder = posixpath.dirname(subject.path)
    header = f"{MOVED_HEADER} Links were written in `{folder}/`." if folder else MOVED_HEADER
    if moves[0].to != SKILL:
        return header
    description = frontmatter_text(f"This project's steps. Use when {occasion_for(moves)}.")
    return f"---\nname: {moves[0].name}\ndescription: {description}\n---\n\n{header}"
