"""The places that match a mechanism's patterns, less those that an entry covers."""

import re
from bisect import bisect_right
from typing import NamedTuple

from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.text import shorten
from scarlog.base.timed_regex import find_all
from scarlog.credentials.scan import redact
from scarlog.hunt.cover import Cover
from scarlog.matching.fix_commits import code_paths
from scarlog.matching.globs import Globs
from scarlog.matching.guards import quotes_rules
from scarlog.matching.waivers import waived_lines
from scarlog.model.defects import Hunt
from scarlog.store.project import Project
from scarlog.syntax.search import syntax_matches
from scarlog.vcs.patch import text_lines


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
        self.skipped: dict[str, str] = {}  # why, by path

    def search(self, name: str) -> Search:
        project = self._project
        hits: set[tuple[str, int]] = set()
        searched: set[str] = set()
        source = project.mechanisms[name].path
        for hunt in hunts_of(project, name):
            texts = {path: text for path in self._files(hunt, source) if (text := self._text(path))}
            searched |= texts.keys()
            for value in (*hunt.regexes, *hunt.syntax):
                try:
                    hits.update(
                        (_regex_matches if value in hunt.regexes else syntax_matches)(
                            value.text, texts
                        )
                    )
                except ScarlogError as error:
                    raise ScarlogError(
                        f"{source}:{value.line}: {error.message}", error.remedy
                    ) from None
        by_file: dict[str, set[int]] = {}
        for path, line in sorted(hits):
            by_file.setdefault(path, set()).add(line)
        cover, candidates = Cover(project.repo, project.by_mechanism[name]), []
        for path, numbers in by_file.items():
            lines, shown = self._texts[path].split("\n"), redact(self._texts[path]).split("\n")
            left = numbers - cover.lines(path, lines) - waived_lines(lines, (name,))
            candidates += [
                Candidate(name, path, line, shorten(shown[line - 1], 160)) for line in sorted(left)
            ]
        return Search(candidates, len(hits) - len(candidates), len(searched))

    def _files(self, hunt: Hunt, source: str) -> list[str]:
        layout, snapshot = self._project.layout, self._project.snapshot
        paths = [path for path in snapshot.paths if not quotes_rules(layout.prefix, path)]
        chosen = (
            list(filter(Globs(hunt.paths).matches, paths))
            if hunt.paths
            else code_paths(layout, paths)
        )
        if hunt.paths and not chosen:
            remedy = "correct them: they mean what `paths` means in a rule file"
            raise ScarlogError(
                f"{source}: no file matches the `paths` {', '.join(hunt.paths)}", remedy
            )
        return [path for path in chosen if path not in snapshot.submodules]

    def _text(self, path: str) -> str:
        if path not in self._texts:
            snapshot, self._texts[path] = self._project.snapshot, ""
            try:
                if snapshot.link_target(path) is None:
                    self._texts[path] = "\n".join(text_lines(snapshot, path))
            except Unreadable as error:
                self.skipped[path] = error.message
        return self._texts[path]


def _regex_matches(pattern: str, texts: dict[str, str]) -> list[tuple[str, int]]:
    """A match may span lines, and is placed at the first on which it has text."""
    paths, found = list(texts), []
    breaks: dict[int, list[int]] = {}
    for index, match in find_all(pattern, list(texts.values()), re.MULTILINE):
        if index not in breaks:
            breaks[index] = [end.end() for end in re.finditer("\n", match.string)]
        start = match.end() - len(match[0].lstrip() or match[0])
        found.append((paths[index], bisect_right(breaks[index], start) + 1))
    return found
