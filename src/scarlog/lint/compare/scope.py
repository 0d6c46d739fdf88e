"""Whether two statements can apply to the same file."""

import re
from typing import NamedTuple

from scarlog.matching.globs import Globs, expanded
from scarlog.store.project import Project


class Scope(NamedTuple):
    """The files below the folder `base` that `globs` match, or all of them."""

    base: str
    globs: tuple[str, ...]


class Scopes:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._globs: dict[Scope, Globs] = {}
        self._files: dict[Scope, list[str]] = {}

    def overlap(self, one: Scope, other: Scope) -> bool:
        if self._plainly_covers(one, other) or self._plainly_covers(other, one):
            return True
        return any(
            self._holds(a, path)
            for a, b in ((one, other), (other, one))
            for path in self._members(b)
        )

    def covers(self, wide: Scope, narrow: Scope) -> bool:
        return self._plainly_covers(wide, narrow) or all(
            self._holds(wide, path) for path in self._members(narrow)
        )

    def _plainly_covers(self, wide: Scope, narrow: Scope) -> bool:
        return wide == narrow or (not wide.globs and f"{narrow.base}/".startswith(_prefix(wide)))

    def _holds(self, scope: Scope, path: str) -> bool:
        if scope not in self._globs:
            self._globs[scope] = Globs(scope.globs)
        prefix = _prefix(scope).lower()
        return path.lower().startswith(prefix) and self._globs[scope].matches(path[len(prefix) :])

    def _members(self, scope: Scope) -> list[str]:
        """Its files. If it has none yet, one made-up path for each of its globs."""
        if scope not in self._files:
            if scope.base:
                files = [
                    path
                    for path in self._project.snapshot.under(scope.base)
                    if self._holds(scope, path)
                ]
            else:
                files = self._project.path_index.select(Globs(scope.globs))
            globs = expanded(scope.globs)
            self._files[scope] = files or [
                _prefix(scope) + re.sub(r"\*+|\?", "x", glob) for glob in globs or ["*"]
            ]
        return self._files[scope]


def _prefix(scope: Scope) -> str:
    return f"{scope.base}/" if scope.base else ""
