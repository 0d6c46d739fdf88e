"""All that people wrote for agents, piece by piece: the clauses of YAML rules, and hand-written passages."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.model.findings import Span
from scarlog.model.rules import CLAUSES, Rule
from scarlog.store.instructions.names import PROSE
from scarlog.store.project import Project


class Text(NamedTuple):
    path: str
    span: Span
    line: int
    text: str
    folder: str = ""  # from which its relative paths are read
    lead_in: str = ""
    rule: Rule | None = None


def rule_texts(rule: Rule, reasons: bool = True) -> Iterator[Text]:
    for name in CLAUSES if reasons else CLAUSES[:2]:
        yield Text(
            rule.path,
            rule.span,
            rule.lines.get(name, rule.line),
            rule.written_clauses[name],
            rule=rule,
        )


def written_texts(project: Project, reasons: bool = True, holding: str = "") -> Iterator[Text]:
    """The library is left out. Without `reasons`, so are the `because` clauses, which tell of the past.

    Rules in which the regex `holding` finds nothing are passed over quickly.
    """
    wanted = re.compile(holding).search
    for rule in project.rules:
        if (
            wanted("".join(rule.with_references or rule.clauses))
            and not rule.use
            and not project.layout.in_library(rule.path)
        ):
            yield from rule_texts(rule, reasons)
    for file in project.instructions.files:
        if file.is_prose and not project.layout.in_library(file.path):
            folder = "" if file.kind == PROSE else posixpath.dirname(file.path)
            for passage in file.document.passages:
                yield Text(
                    file.path,
                    (passage.line, passage.end),
                    passage.line,
                    passage.text,
                    folder,
                    passage.lead_in,
                )


def line_with(project: Project, text: Text, word: str) -> int:
    """The line of a passage on which a word stands."""
    lines = project.snapshot.text(text.path).split("\n")
    return next((n for n in range(text.line, text.span[1] + 1) if word in lines[n - 1]), text.line)
