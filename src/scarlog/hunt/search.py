"""The places that match a mechanism's patterns, less those that an entry covers."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.text import shorten
from scarlog.base.timed_regex import find_all
from scarlog.credentials.scan import redact
from scarlog.hunt.cover import LoggedPlaces
from scarlog.matching.fix_commits import code_paths
from scarlog.matching.globs import Globs
from scarlog.matching.guards import quotes_rules
from scarlog.matching.waivers import waived_lines
from scarlog.model.defects import Hunt
from scarlog.store.project import Project
from scarlog.syntax.search import syntax_matches
from scarlog.vcs.patch import text_lines

_EXCERPT_LENGTH = 160


class Candidate(NamedTuple):
    mechanism: str
    path: str
    line: int
    text: str


class Search(NamedTuple):
    candidates: list[Candidate]
    covered: int  # matches that an entry or a waiver accounts for
    searched: int  # files


def hunts_of(project: Project, name: str) -> list[Hunt]:
    """Those that have a pattern."""
    if name not in project.mechanisms:
        return []
    return [hunt for hunt in project.mechanisms[name].hunts if hunt.regexes or hunt.syntax]


class Hunter:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._texts: dict[str, str] = {}
        self._texts_by_scope: dict[tuple[str, ...], dict[str, str]] = {}
        self.skipped: dict[str, str] = {}  # why, by path

    def search(self, name: str) -> Search:
        source = self._project.mechanisms[name].path
        matches: set[tuple[str, int]] = set()
        searched = []
        for hunt in hunts_of(self._project, name):
            texts = self._texts_for(hunt, source)
            searched.append(texts)
            matches.update(_matches(hunt, texts, source))
        candidates = self._candidates(name, matches)
        files = len(searched[0]) if len(searched) == 1 else len(set().union(*searched))
        return Search(candidates, covered=len(matches) - len(candidates), searched=files)

    def _candidates(self, name: str, matches: set[tuple[str, int]]) -> list[Candidate]:
        """The matches that no entry or waiver accounts for."""
        by_file: dict[str, set[int]] = {}
        for path, line in sorted(matches):
            by_file.setdefault(path, set()).add(line)
        logged = LoggedPlaces(self._project, self._project.by_mechanism[name])
        candidates = []
        for path, numbers in by_file.items():
            lines = self._texts[path].split("\n")
            redacted = redact(self._texts[path]).split("\n")
            uncovered = numbers - logged.covered_lines(path, lines) - waived_lines(lines, (name,))
            for line in sorted(uncovered):
                excerpt = shorten(redacted[line - 1], _EXCERPT_LENGTH)
                candidates.append(Candidate(name, path, line, excerpt))
        return candidates

    def _texts_for(self, hunt: Hunt, source: str) -> dict[str, str]:
        """By path. Many mechanisms have the same `paths`, or none."""
        if hunt.paths not in self._texts_by_scope:
            texts = {path: self._text(path) for path in self._files(hunt, source)}
            self._texts_by_scope[hunt.paths] = {path: text for path, text in texts.items() if text}
        return self._texts_by_scope[hunt.paths]

    def _files(self, hunt: Hunt, source: str) -> list[str]:
        layout = self._project.layout
        snapshot = self._project.snapshot
        if hunt.paths:
            paths = self._paths_matching(Globs(hunt.paths))
        else:
            paths = code_paths(layout, snapshot.paths)
        paths = [path for path in paths if not quotes_rules(layout.prefix, path)]
        if hunt.paths and not paths:
            raise ScarlogError(
                f"{source}: no file matches the `paths` {', '.join(hunt.paths)}",
                "correct them: they mean what `paths` means in a rule file",
            )
        return [path for path in paths if path not in snapshot.submodules]

    def _paths_matching(self, globs: Globs) -> list[str]:
        if globs.unscoped:
            return self._project.snapshot.paths
        paths = []
        for lower in self._project.path_index.select(globs):
            paths += self._spellings[lower]
        return paths

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        """The paths by their lower case, which is what the index holds."""
        spellings: dict[str, list[str]] = {}
        for path in self._project.snapshot.paths:
            spellings.setdefault(path.lower(), []).append(path)
        return spellings

    def _text(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = self._read(path)
        return self._texts[path]

    def _read(self, path: str) -> str:
        """Empty for a link, and for a file that cannot be read."""
        snapshot = self._project.snapshot
        try:
            if snapshot.link_target(path) is None:
                return "\n".join(text_lines(snapshot, path))
        except Unreadable as error:
            self.skipped[path] = error.message
        return ""


def _matches(hunt: Hunt, texts: dict[str, str], source: str) -> list[tuple[str, int]]:
    """The path and line of each match. `source` is the mechanism's file, for errors."""
    found = []
    for pattern in (*hunt.regexes, *hunt.syntax):
        try:
            if pattern in hunt.regexes:
                found += _regex_matches(pattern.text, texts)
            else:
                found += syntax_matches(pattern.text, texts)
        except ScarlogError as error:
            raise ScarlogError(f"{source}:{pattern.line}: {error.message}", error.remedy) from None
    return found


def _regex_matches(pattern: str, texts: dict[str, str]) -> list[tuple[str, int]]:
    """A match may span lines, and is placed at the first on which it has text."""
    paths = list(texts)
    line_starts: dict[str, list[int]] = {}
    found = []
    for index, match in find_all(pattern, list(texts.values()), re.MULTILINE):
        path = paths[index]
        if path not in line_starts:
            line_starts[path] = [newline.end() for newline in re.finditer("\n", match.string)]
        visible = match.group().lstrip() or match.group()
        start = match.end() - len(visible)
        found.append((path, bisect_right(line_starts[path], start) + 1))
    return found
