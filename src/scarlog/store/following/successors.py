"""What has taken the place of a cited file, when the citation gives only the end of its path."""

import posixpath
from functools import cached_property
from typing import NamedTuple

from scarlog.store.following.citations import followed_citation
from scarlog.store.path_lookup import PathLookup
from scarlog.store.project import Project

# A file often changes from one ending of a group to another.
_ENDINGS = (
    (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"),
    (".yml", ".yaml"),
    (".json", ".jsonc", ".json5"),
    (".css", ".scss", ".sass", ".less"),
    (".md", ".mdx", ".rst"),
    (".java", ".kt"),
    (".gradle", ".gradle.kts"),
    (".c", ".cc", ".cpp"),
    (".h", ".hpp"),
)


class Successor(NamedTuple):
    names: tuple[str, ...] = ()  # each spelt as the citation is; with just one, it is certain
    was_here: bool = False  # git knows the cited file
    has_other_ending: bool = False


class Successors:
    def __init__(self, project: Project, lookup: PathLookup) -> None:
        self._project = project
        self._lookup = lookup

    @cached_property
    def _left_by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self._project.moves.left_paths():
            by_name.setdefault(posixpath.basename(path), []).append(path)
        return by_name

    def of(self, folder: str, cited: str) -> Successor:
        """The text that cites the path stands in `folder`."""
        if new := followed_citation(self._project, folder, cited):
            return Successor((new,), True, bool(self._with_other_ending(folder, cited)))
        same_name = self._left_by_name.get(posixpath.basename(cited), [])
        left = _nearest(folder, [path for path in same_name if f"/{path}".endswith(f"/{cited}")])
        homes = [self._project.moves.home_of(path) for path in left[:5]]
        others = self._with_other_ending(folder, cited)
        paths = homes if homes and all(homes) else list(others)
        names = {_spelt_like(cited, path) for path in paths if path}
        return Successor(tuple(sorted(names)), bool(left), bool(others))

    def _with_other_ending(self, folder: str, cited: str) -> list[str]:
        start, ending = posixpath.splitext(cited)
        paths = []
        for group in _ENDINGS:
            if ending in group:
                for other in group:
                    paths += self._lookup.ending_in(start + other)
        return _nearest(folder, paths)


def _nearest(folder: str, paths: list[str]) -> list[str]:
    """Those below the folder, if there are any."""
    return [path for path in paths if path.startswith(f"{folder}/")] or paths


def _spelt_like(cited: str, path: str) -> str:
    """As short as the citation, unless it is a folder's name that has changed."""
    short = "/".join(path.split("/")[-cited.count("/") - 1 :])
    return short if posixpath.dirname(short) == posixpath.dirname(cited) else path
