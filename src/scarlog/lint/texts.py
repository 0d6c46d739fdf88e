"""All that people wrote for agents: the clauses of YAML rules, and hand-written passages."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.lazy_regex import LazyRegex
from scarlog.model.findings import Span
from scarlog.model.rules import Rule
from scarlog.store.instructions.documents import Document
from scarlog.store.instructions.names import PROSE
from scarlog.store.instructions.passages import CODE
from scarlog.store.project import Project


class WrittenText(NamedTuple):
    path: str
    span: Span
    line: int
    text: str
    folder: str = ""  # from which its relative paths are read
    lead_in: str = ""
    rule: Rule | None = None
    is_code: bool = False  # a line of a code block


def rule_texts(rule: Rule, reasons: bool = True) -> Iterator[WrittenText]:
    for name, clause in rule.written_clauses.items():
        if reasons or name != "because":
            line = rule.lines.get(name, rule.line)
            yield WrittenText(rule.path, rule.span, line, clause, rule=rule)


def written_texts(
    project: Project, reasons: bool = True, prefilter: str = "", code: bool = False
) -> Iterator[WrittenText]:
    """The texts outside the library.

    Without `reasons`, the `because` clauses are left out, which tell of the past. For speed, so are
    the texts in which the regex `prefilter` finds nothing. `code` adds the lines of code blocks.
    """
    is_wanted = LazyRegex(prefilter).search
    for rule in _rules_with(project, prefilter):
        if not rule.use and not project.layout.in_library(rule.path):
            yield from rule_texts(rule, reasons)
    for path, folder, document in _written_files(project):
        for passage in document.passages + (document.code if code else ()):
            if is_wanted(passage.text):
                text = WrittenText(path, (passage.line, passage.end), passage.line, passage.text)
                is_code = passage.kind == CODE
                yield text._replace(folder=folder, lead_in=passage.lead_in, is_code=is_code)


def _rules_with(project: Project, regex: str) -> list[Rule]:
    def find_positions() -> list[int]:
        search = re.compile(regex).search
        texts = ["".join(rule.with_references or rule.clauses) for rule in project.rules]
        return [position for position, text in enumerate(texts) if search(text)]

    positions = project.cache.get("rules with", (regex, project.rules_stamp), find_positions)
    return [project.rules[position] for position in positions]


def _written_files(project: Project) -> Iterator[tuple[str, str, Document]]:
    """Each with the folder at which its paths start."""
    for file in project.instructions.files:
        if file.is_prose and not project.layout.in_library(file.path):
            folder = "" if file.kind == PROSE else posixpath.dirname(file.path)
            yield file.path, folder, file.document
    for path, document in project.instructions.pointed_to.items():
        yield path, "", document


def line_with(project: Project, text: WrittenText, word: str) -> int:
    """The line of a passage on which a word stands."""
    lines = project.snapshot.text(text.path).split("\n")
    _, last = text.span
    for number in range(text.line, last + 1):
        if word in lines[number - 1]:
            return number
    return text.line


def is_generated_line(document: Document, line: int) -> bool:
    if document.generated:
        return True
    return document.block is not None and document.block.begin < line <= document.block.end
