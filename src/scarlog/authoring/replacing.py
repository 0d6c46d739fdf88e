"""The hand-written rule whose place a new rule takes."""

from typing import NamedTuple

from scarlog.authoring.scopes import scope_of
from scarlog.base.errors import ScarlogError
from scarlog.base.text import lines_of, shorten
from scarlog.lint.orders import ends_in_colon
from scarlog.store.instructions.enclosures import enclosures
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.markdown import comments
from scarlog.store.instructions.passages import Passage
from scarlog.store.project import Project
from scarlog.vcs.history import Commit
from scarlog.vcs.line_origin import commit_that_wrote

_ROOT_FILES = ["CLAUDE.md", "AGENTS.md", ".claude/CLAUDE.md"]  # from which `split` moves text


class Replaced(NamedTuple):
    file: InstructionFile
    passage: Passage
    paths: tuple[str, ...]  # where it applied
    origin: str  # the commit that wrote it, with its subject; empty if none has

    @property
    def where(self) -> str:
        return f"{self.file.path}:{self.passage.line}"

    @property
    def lines(self) -> set[int]:
        """Counted from 0."""
        return set(range(self.passage.line - 1, self.passage.end))

    @property
    def case(self) -> str:
        """It keeps every word that the person wrote, where no agent loads them."""
        since = f", since {self.origin}" if self.origin else ""
        return f'{self.file.path} said "{self.passage.text}"{since}'


def replaced_at(project: Project, path: str, line: int) -> Replaced:
    file = _file_at(project, path)
    passage = _passage_at(file, line)
    if reason := _why_it_stays(project, file, passage):
        raise ScarlogError(
            f"{file.path}:{line} cannot be replaced: {reason}",
            "cut the text by hand, and then add the rule without `--replace`",
        )
    commit = _commit_of(project, file, passage)
    origin = f"{commit.id[:7]} ({shorten(commit.subject)})" if commit else ""
    return Replaced(file, passage, scope_of(file, project.snapshot), origin)


def origin_of(project: Project, path: str, line: int) -> Commit | None:
    file = _file_at(project, path)
    return _commit_of(project, file, _passage_at(file, line))


def _commit_of(project: Project, file: InstructionFile, passage: Passage) -> Commit | None:
    first_line = lines_of(project.snapshot.text(file.path))[passage.line - 1]
    return commit_that_wrote(project.repo, first_line, [file.path, *_ROOT_FILES])


def _file_at(project: Project, path: str) -> InstructionFile:
    for file in project.instructions.files:
        is_ours = file.document.generated or project.layout.in_library(file.path)
        if file.path == project.snapshot.find(path) and file.is_prose and not is_ours:
            if project.instructions.is_personal(file):
                raise ScarlogError(
                    f"{path} is personal, and a rule is the team's",
                    "add the rule without `--replace`, if you mean to share it",
                )
            return file
    raise ScarlogError(
        f"{path} is not a hand-written instruction file",
        "name the file and line that `scarlog check` gives",
    )


def _passage_at(file: InstructionFile, line: int) -> Passage:
    """The innermost list item, or the paragraph."""
    around = [one for one in file.document.passages if one.line <= line <= one.end]
    if not around or around[0].kind == "row":
        raise ScarlogError(
            f"{file.path}:{line} is no hand-written list item or paragraph",
            "lines shift as text is replaced, so run `scarlog check --all` again",
        )
    return max(around, key=lambda passage: passage.line)


def _why_it_stays(project: Project, file: InstructionFile, passage: Passage) -> str:
    text = project.snapshot.text(file.path)
    lines = lines_of(text)
    own = range(passage.line, passage.end + 1)
    following = next((line for line in lines[passage.end :] if line.strip()), "")
    has_sub_items = _indent_of(following) > _indent_of(lines[passage.line - 1])
    inner = [one for one in file.document.passages if one.line in own[1:]]
    holds_code = any(lines[number - 1].lstrip().startswith(("```", "~~~")) for number in own)
    if inner or holds_code or has_sub_items or ends_in_colon(passage.text):
        return "the text below it depends on it"
    if any(comment.line in own for comment in comments(text)):
        return "it holds a comment, which would be lost"
    for link in project.instructions.links:
        if link.found and link.source.path == file.path and link.mention.line in own:
            return "it imports a file"
    for tag in enclosures(text):
        if tag.condition and tag.holds(passage.line - 1):
            return f"it holds only if {tag.condition}"
        if tag.end - tag.start > 1 and (tag.start + 1 in own or tag.end in own):
            return f"its line also holds the {tag.shown}"
    return ""


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())
