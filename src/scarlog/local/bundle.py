"""The compiled form of the records, which is all that a hook reads of them.

A bundle is a SQLite file of plain values by section and key. It is private to a work tree, and is
replaced in one step. There is one for the rules and one for the entries, so that a tool call never
waits for thousands of entries. Each lists the files that it came from, and is out of date once one
of them has changed, or scarlog itself has.
"""

from __future__ import annotations

import marshal
import os
import sqlite3
from collections.abc import Iterable

from scarlog.base.git_folders import GitFolders
from scarlog.base.stamps import code_stamp, has_same_presence, path_stamp
from scarlog.base.system_text import storable, to_system

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

RULES_BUNDLE = "rules"
CASES_BUNDLE = "cases"  # only a refusal needs it, so other calls do not watch the cited entries
ENTRIES_BUNDLE = "entries"
LESSONS_BUNDLE = "lessons"  # what prompts bring up of them; the rest is with the entries
PERSONAL_BUNDLE = "personal"  # it is in the user's data folder, and not in git's
INDEX_BUNDLE = "index"
HISTORY_BUNDLE = "history"  # it lists no sources, and no hook waits for it

# The sections. A guard, a hint or a cue is stored as the dict of its named fields.
POLICY = "policy"  # keys: `settings` and `faults`
MEMORY_SETTINGS = "memory"  # keys: `decay`, `min_steps` and `max_suggestions`
GUARDS = "guards"  # the key is a kind of guard
CASES = "cases"  # the key is a rule's id
ALL_TAGS = "all tags"
DIGEST = "digest"  # keys: `pitfalls` and `lessons`
WITHDRAWN = "withdrawn"  # the key is the path of a lesson that is no longer offered
PLACES = "places"  # the `Presence` of the paths that the entries name
KNOWN_HEAD = "known head"  # a commit, the number of its fixes, and the stamp of HEAD's reflog
_STAMPS = "stamps"

Row = tuple[str, str, object]  # a section, a key, and a value made of built-in types alone

_KEYS_IN_A_QUERY = 500


def cue_section(observation_kind: str) -> str:
    """Its key is a word, and its value is the cues that are filed under that word."""
    return f"{observation_kind} cues"


def hint_section(observation_kind: str) -> str:
    """Its key is a hint's name."""
    return f"{observation_kind} hints"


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
        wanted = list(map(storable, keys))
        found = {}
        for start in range(0, len(wanted), _KEYS_IN_A_QUERY):
            batch = wanted[start : start + _KEYS_IN_A_QUERY]
            slots = ",".join("?" * len(batch))
            query = f"SELECT key, value FROM items WHERE section = ? AND key IN ({slots})"
            for key, value in self._db.execute(query, [section, *batch]):
                found[key] = marshal.loads(value)
        return found


def bundle_path(folders: GitFolders, name: str) -> str:
    return folders.private(f"{name}.bundle")


def source_stamp(folders: GitFolders, path: str) -> int:
    """`path` is from the root, or absolute."""
    return path_stamp(os.path.join(folders.root, to_system(path)))


def open_bundle(folders: GitFolders, name: str, even_stale: bool = False) -> Bundle | None:
    """None if it is missing, damaged, out of date, or was written by other code."""
    try:
        bundle = Bundle(bundle_path(folders, name))
    except (OSError, sqlite3.Error, ValueError):
        return None
    try:
        is_ours = bundle.get(_STAMPS, "code") == code_stamp()
        if is_ours and (even_stale or _is_up_to_date(folders, bundle)):
            return bundle
    except (sqlite3.Error, TypeError, ValueError, EOFError, AttributeError):
        pass  # it is damaged
    bundle.close()  # Windows could not replace it otherwise
    return None


def _is_up_to_date(folders: GitFolders, bundle: Bundle) -> bool:
    stamps = bundle.get(_STAMPS, "sources")
    if any(source_stamp(folders, path) != stamp for path, stamp in stamps.items()):
        return False
    return has_same_presence(folders.root, bundle.get(PLACES, default={}))


def write_bundle(folders: GitFolders, name: str, rows: list[Row], stamps: dict[str, int]) -> None:
    """`stamps` are those of its sources. The caller keeps other writers out."""
    import contextlib

    from scarlog.base.files import replace_file
    from scarlog.base.private_files import make_private_file

    rows = [*rows, (_STAMPS, "code", code_stamp()), (_STAMPS, "sources", stamps)]
    path = bundle_path(folders, name)
    draft = f"{path}.new"
    with contextlib.suppress(FileNotFoundError):
        os.unlink(draft)
    make_private_file(draft)
    with contextlib.closing(sqlite3.connect(draft)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute(
            "CREATE TABLE items (section TEXT, key TEXT, value BLOB, PRIMARY KEY (section, key))"
        )
        db.executemany("INSERT OR IGNORE INTO items VALUES (?, ?, ?)", map(_as_stored, rows))
        db.commit()
    replace_file(draft, path)


def _as_stored(row: tuple[str, str, Any]) -> tuple[str, str, bytes]:
    section, key, value = row
    return section, storable(key), marshal.dumps(value)
