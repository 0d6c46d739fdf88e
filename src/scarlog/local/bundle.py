"""The compiled form of the records, which is all that a hook reads of them.

A bundle is a SQLite file of plain values by section and key, private to a work tree and replaced in one step.
There is one for each group of sources, so that a tool call never waits for thousands of entries. Each lists the
files that it came from, and is rebuilt by `bundling.compiler` when one of them has changed.
"""

from __future__ import annotations

import marshal
import os
import sys

from scarlog import __version__
from scarlog.base.errors import ScarlogError
from scarlog.base.native import storable
from scarlog.local.database import sqlite3
from scarlog.local.site import Site

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

RULES, ENTRIES = "rules", "entries"
MAKER = f"{__version__} {sys.hexversion}"
REBUILD_SECONDS = 15
_SOURCES = (".yaml", ".yml", ".md")
_BATCH = 500


class Bundle:
    def __init__(self, path: str) -> None:
        os.stat(path)  # connecting would create it
        self._db = sqlite3.connect(path)

    def close(self) -> None:
        self._db.close()

    def get(self, section: str, key: str = "", default: Any = None) -> Any:
        return self.many(section, [key]).get(storable(key), default)

    def many(self, section: str, keys: Iterable[str]) -> dict[str, Any]:
        """The values of those keys that the section has."""
        wanted, found = [storable(key) for key in keys], {}
        for start in range(0, len(wanted), _BATCH):
            batch = wanted[start : start + _BATCH]
            query = f"SELECT key, value FROM items WHERE section = ? AND key IN ({','.join('?' * len(batch))})"
            found.update(
                {
                    key: marshal.loads(value)
                    for key, value in self._db.execute(query, [section, *batch])
                }
            )
        return found


def bundle_path(site: Site, name: str) -> str:
    return site.private(f"{name}.bundle")


def signature(place: str) -> int:
    """Changes when a file does, or any record directly in a folder. It is 0 for what is absent."""
    try:
        if not os.path.isdir(place):
            return stamp_of(os.stat(place))
        with os.scandir(place) as entries:
            stamps = (
                stamp_of(e.stat()) for e in entries if (e.name.endswith(_SOURCES) and e.is_file())
            )
            return (
                sum(stamps) + os.stat(place).st_nlink
            )  # the count of links follows that of sub-folders
    except OSError:
        return 0


def stamp_of(status: os.stat_result) -> int:
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))


def open_bundle(site: Site, name: str, even_stale: bool = False) -> Bundle | None:
    """The bundle, unless it is missing, damaged or out of date."""
    try:
        bundle = Bundle(bundle_path(site, name))
    except (OSError, sqlite3.Error, ValueError):
        return None
    try:
        maker, watched = bundle.get("made")
        fresh = even_stale or all(
            signature(os.path.join(site.root, path)) == was for path, was in watched.items()
        )
        if fresh and maker == MAKER:
            return bundle
    except (sqlite3.Error, TypeError, ValueError, EOFError, AttributeError):
        pass
    bundle.close()  # Windows could not replace it otherwise
    return None


def rebuild(site: Site, name: str) -> None:
    """Compile in a process of its own, which goes on if this one gives up, so that the next hook finds it done."""
    import subprocess

    command = [sys.executable, "-P", "-Xutf8", "-m", "scarlog.bundling.compiler", site.root, name]
    nowhere = subprocess.DEVNULL
    child = subprocess.Popen(
        command, stdin=nowhere, stdout=nowhere, stderr=subprocess.PIPE, start_new_session=True
    )
    try:
        said = child.communicate(timeout=REBUILD_SECONDS)[1].decode("utf-8", "replace").strip()
    except subprocess.TimeoutExpired:
        raise ScarlogError("compiling them takes long, and goes on in the background") from None
    if child.returncode:
        raise ScarlogError(
            said.rpartition("\n")[2] or f"the compiler ended with {child.returncode}"
        )
