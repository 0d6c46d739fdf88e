"""Finding a cited path.

Its author may have written it from the root, from a package, or from somewhere in between.
"""

import posixpath
from functools import cached_property

from scarlog.base.errors import Unreadable
from scarlog.vcs.snapshot import Snapshot


class PathLookup:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        """Every file and folder, by its last part."""
        known: dict[str, list[str]] = {}
        seen = {""}
        for path in self._snapshot.paths:
            while path not in seen:
                folder, _, name = path.rpartition("/")
                known.setdefault(name, []).append(path)
                seen.add(path)
                path = folder
        return known

    def has_ending(self, ending: str) -> bool:
        return any(name.endswith(ending) for name in self._by_name)

    def from_folder(self, folder: str, cited: str) -> str | None:
        """The real path, tried from the folder and from each one above it."""
        while True:
            try:
                real = self._snapshot.resolve(posixpath.join(folder, cited.strip("/")))
                if real and (real in self._snapshot or self._snapshot.is_folder(real)):
                    return real
            except Unreadable:
                pass
            if not folder:
                return None
            folder = posixpath.dirname(folder)

    def ending_in(self, cited: str) -> list[str]:
        """Every file and folder whose path ends in these parts."""
        cited = cited.strip("/")
        same_name = self._by_name.get(posixpath.basename(cited), ())
        return [path for path in same_name if f"/{path}".endswith(f"/{cited}")]
