"""Whether two statements can apply to the same file."""

import re
from functools import cache
from itertools import product
from typing import NamedTuple

from scarlog.matching.globs import Globs, expanded
from scarlog.store.project import Project

_WILDCARD = re.compile(r"\*+|\?")


class Scope(NamedTuple):
    """The files below the folder `base` that `globs` match, or all of them."""

    base: str
    globs: tuple[str, ...]

    @property
    def prefix(self) -> str:
        return f"{self.base}/" if self.base else ""


class Scopes:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._globs: dict[Scope, Globs] = {}
        self._paths: dict[Scope, list[str]] = {}

    def overlap(self, one: Scope, other: Scope) -> bool:
        if _plainly_covers(one, other) or _plainly_covers(other, one):
            return True
        return self._contains_any_of(one, other) or self._contains_any_of(other, one)

    def covers(self, wide: Scope, narrow: Scope) -> bool:
        if _plainly_covers(wide, narrow):
            return True
        return all(self._contains(wide, path) for path in self._paths_in(narrow))

    def _contains_any_of(self, scope: Scope, other: Scope) -> bool:
        return any(self._contains(scope, path) for path in self._paths_in(other))

    def _contains(self, scope: Scope, path: str) -> bool:
        if scope not in self._globs:
            self._globs[scope] = Globs(scope.globs)
        prefix = scope.prefix.lower()
        return path.lower().startswith(prefix) and self._globs[scope].matches(path[len(prefix) :])

    def _paths_in(self, scope: Scope) -> list[str]:
        if scope not in self._paths:
            self._paths[scope] = self.files_in(scope) or _sample_paths(scope)
        return self._paths[scope]

    def files_in(self, scope: Scope) -> list[str]:
        if not scope.base:
            return self._project.path_index.select(Globs(scope.globs))
        paths = self._project.snapshot.under(scope.base)
        return [path for path in paths if self._contains(scope, path)]


def are_siblings(one: Scope, other: Scope) -> bool:
    """Whether each keeps to folders that the other stays out of. No file is looked at."""
    pairs = product(_folders_of(one), _folders_of(other))
    return not any(a.startswith(b) or b.startswith(a) for a, b in pairs)


@cache
def _folders_of(scope: Scope) -> list[str]:
    """Where its patterns start, each with a last slash. The root is empty."""
    globs = [glob.lstrip("/") for glob in expanded(scope.globs) if not glob.startswith("!")]
    starts = [re.sub(r"[^/]*(?:[*?\[].*)?$", "", glob, count=1) for glob in globs or [""]]
    return [(scope.prefix + start).lower() for start in starts]


def _plainly_covers(wide: Scope, narrow: Scope) -> bool:
    """Whether that can be seen without looking at any file."""
    return wide == narrow or (not wide.globs and narrow.prefix.startswith(wide.prefix))


def _sample_paths(scope: Scope) -> list[str]:
    """For a scope that has no files yet: one made-up path for each of its globs."""
    globs = expanded(scope.globs) or ["*"]
    return [scope.prefix + fill_wildcards(glob) for glob in globs]


def fill_wildcards(glob: str) -> str:
    return _WILDCARD.sub("x", glob)
