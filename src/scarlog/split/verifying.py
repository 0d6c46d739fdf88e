"""Accounting for each hand-written line that the instruction files had at some commit."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.text import lines_of
from scarlog.lint.compare.cached import comparison_of
from scarlog.lint.compare.result import DUPLICATE, SAME, SAME_NEVER
from scarlog.lint.texts import is_generated_line
from scarlog.matching.words import words
from scarlog.store.instructions.pointers import pointed_to
from scarlog.store.project import Project, working_project
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import at_revision

KEPT = "kept"  # in its file
MOVED = "moved"  # word for word
CONVERTED = "converted"  # into a rule
MERGED = "merged"  # it repeated a statement that is still there
EDITED = "edited"
LOST = "lost"
FATES = (KEPT, MOVED, CONVERTED, MERGED, EDITED, LOST)

_STILL_THAT_LINE = 0.75  # the share of its words
_LIST_MARK = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")


class Fate(NamedTuple):
    path: str
    line: int
    text: str
    fate: str
    now: str = ""  # where it is, or what it has become


class Account(NamedTuple):
    launch_bytes_before: int
    launch_bytes_after: int
    lines: list[Fate]


def verify(repo: Repo, revision: str) -> Account:
    commit = repo.commit_id(revision)
    if commit is None:
        raise ScarlogError(f"there is no commit `{revision}`", "name the one before you began")
    before = Project(at_revision(repo, commit))
    after = working_project(repo)
    today = _Today(after, before)
    fates = [today.fate_of(*line) for line in _written_lines(before)]
    fates = list(_with_merged(fates, before))
    return Account(before.instructions.launch_bytes, after.instructions.launch_bytes, fates)


def _key(text: str) -> str:
    """Layout does not count, and every word does."""
    mark = _LIST_MARK.match(text)
    return " ".join(words(text[mark.end() if mark else 0 :]))


def _written_lines(project: Project) -> Iterator[tuple[str, int, str]]:
    """In the instruction files, and in the docs and skills that they point to."""
    documents = {file.path: file.document for file in project.instructions.files if file.is_prose}
    documents |= project.instructions.pointed_to
    for path, document in documents.items():
        for number, line in enumerate(lines_of(project.snapshot.text(path)), start=1):
            if _key(line) and not is_generated_line(document, number) and not pointed_to(line):
                yield path, number, line.strip()


class _Today:
    def __init__(self, project: Project, before: Project) -> None:
        self._homes: dict[str, set[str]] = {}
        for path, _, text in _written_lines(project):
            self._homes.setdefault(_key(text), set()).add(path)
        old = {_key(text) for _, _, text in _written_lines(before)}
        self._new = [key.split() for key in self._homes if key not in old]
        old_rules = {rule.id for rule in before.rules}
        self._rules = [rule for rule in project.rules if rule.id not in old_rules]

    def fate_of(self, path: str, line: int, text: str) -> Fate:
        key = _key(text)
        if homes := self._homes.get(key):
            fate = KEPT if path in homes else MOVED
            return Fate(path, line, text, fate, path if fate == KEPT else min(homes))
        for rule in self._rules:
            # `rule add --replace` quotes the text, and `import` may reorder its clauses.
            is_imported = set(key.split()) <= {*words(rule.sentence), "and", "but"}
            if f" {key} " in f" {_key(rule.case)} " or (is_imported and "imported" in rule.case):
                return Fate(path, line, text, CONVERTED, rule.id)
        if close := get_close_matches(key.split(), self._new, 1, _STILL_THAT_LINE):
            return Fate(path, line, text, EDITED, min(self._homes[" ".join(close[0])]))
        return Fate(path, line, text, LOST)


def _with_merged(fates: list[Fate], before: Project) -> Iterator[Fate]:
    """A line is not lost if `check` called it a repeat of one that is accounted for."""
    lost = {(fate.path, fate.line) for fate in fates if fate.fate == LOST}
    twins = {}
    comparison = comparison_of(before, None)
    for link in comparison.links:
        pair = [comparison.statements[link.first], comparison.statements[link.second]]
        for gone, kept in (pair, pair[::-1]):
            if link.kind in (DUPLICATE, SAME, SAME_NEVER) and (kept.path, kept.line) not in lost:
                for line in range(gone.span[0], gone.span[1] + 1):
                    twins[gone.path, line] = kept.where
    for fate in fates:
        twin = twins.get((fate.path, fate.line))
        yield fate._replace(fate=MERGED, now=twin) if twin and fate.fate == LOST else fate
