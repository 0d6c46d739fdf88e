"""What hooks remember: one SQLite file that every work tree of a repository shares. Text is redacted on its way in."""

from __future__ import annotations

import os
import time

from scarlog.base.native import storable
from scarlog.base.private_files import close_to_others, make_private_file
from scarlog.credentials.scan import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3 as sqlite3
    from typing import Any
else:
    import _sqlite3 as sqlite3  # `sqlite3` adds only date adapters, and imports `datetime` for them

FILE = "state.db"
DAY = 86400
# Only ever add at the end: a file's `user_version` counts the statements that it has seen.
SCHEMA = (
    "CREATE TABLE log (id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL, session TEXT, agent TEXT, event TEXT,"
    " guard TEXT, action TEXT, subject TEXT, detail TEXT)",
    "CREATE TABLE marks (kind TEXT, scope TEXT, key TEXT, time REAL, count INTEGER, PRIMARY KEY (kind, scope, key))"
    " WITHOUT ROWID",
    "CREATE TABLE calls (digest TEXT, time REAL, tree TEXT, PRIMARY KEY (digest, time)) WITHOUT ROWID",
    "CREATE TABLE captures (id TEXT PRIMARY KEY, kind TEXT, session TEXT, tree TEXT, status TEXT, time REAL,"
    " resolved INTEGER, failures INTEGER, steps INTEGER, keys TEXT, signature TEXT, patterns TEXT, record TEXT,"
    " command TEXT, error TEXT, files TEXT, fix TEXT, output TEXT)",
    "CREATE INDEX captures_by_time ON captures (time)",
    "CREATE TABLE summaries (session TEXT PRIMARY KEY, time REAL, message TEXT)",
)
# What `tidy` deletes, and after how many days.
_EXPIRY = (
    ("calls WHERE", 1),
    ("log WHERE action = 'allowed' AND", 2),
    ("log WHERE", 400),
    ("captures WHERE status = 'unsure' AND", 2),
    ("summaries WHERE", 30),
    ("marks WHERE scope != '' AND", 30),
)
_WAIT_SECONDS = 3


def is_damage(error: object) -> bool:
    """Whether an error says that a database is damaged, and not that it is busy or that the disk is full."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (11, 26)  # SQLITE_CORRUPT, SQLITE_NOTADB


def set_aside(path: str) -> None:
    """Make way for a new file, and keep the damaged one."""
    try:
        os.replace(path, path + ".damaged")
    except FileNotFoundError:
        pass
    except PermissionError:  # Windows cannot rename an open file, and to SQLite an empty one is new
        import shutil

        shutil.copyfile(path, path + ".damaged")
        os.truncate(path, 0)


class State:
    """Each statement is its own transaction, and `with state:` makes one of several. A killed process leaves none
    half done. Writes are not synced: a power cut may cost the file, which is then started afresh.
    """

    def __init__(self, path: str) -> None:
        if path != ":memory:":
            close_to_others(os.path.dirname(path))
            make_private_file(path)
        self._db = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        self._db.execute("PRAGMA synchronous = OFF")
        if self._version() < len(SCHEMA):
            with self:
                version = self._version()  # another process may have come first
                for statement in SCHEMA[version:]:
                    self._db.execute(statement)
                self._db.execute(f"PRAGMA user_version = {max(version, len(SCHEMA))}")

    def _version(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    def __enter__(self) -> State:
        self._db.execute("BEGIN IMMEDIATE")
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        if self._db.in_transaction:
            self._db.execute("ROLLBACK" if kind else "COMMIT")

    def run(self, statement: str, *values: object) -> list[Any]:
        clean = [storable(redact(value)) if isinstance(value, str) else value for value in values]
        return self._db.execute(statement, clean).fetchall()

    def mark(self, kind: str, scope: str, key: str = "") -> int:
        """Note that something has happened now. Returns how often it has. A mark with no scope never expires."""
        self.run(
            "INSERT INTO marks VALUES (?, ?, ?, ?, 1) ON CONFLICT (kind, scope, key)"
            " DO UPDATE SET time = excluded.time, count = count + 1",
            *(kind, scope, key, time.time()),
        )
        rows = self.run(
            "SELECT count FROM marks WHERE kind = ? AND scope = ? AND key = ?", kind, scope, key
        )
        return int(rows[0][0]) if rows else 1

    def once(self, kind: str, scope: str, key: str = "") -> bool:
        """True for the first caller alone."""
        with self:
            return self.mark(kind, scope, key) == 1

    def marks(self, kind: str, scope: str) -> dict[str, float]:
        """When each key was last marked, the latest first."""
        return dict(
            self.run(
                "SELECT key, time FROM marks WHERE kind = ? AND scope = ? ORDER BY time DESC",
                kind,
                scope,
            )
        )

    def unmark(self, kind: str, scope: str) -> None:
        self.run("DELETE FROM marks WHERE kind = ? AND scope = ?", kind, scope)

    def tidy(self) -> None:
        with self:
            for rows, days in _EXPIRY:
                self.run(f"DELETE FROM {rows} time < ?", time.time() - days * DAY)
