"""What hooks remember: one SQLite file that every work tree of a repository shares."""

from __future__ import annotations

import os
import sqlite3
import time

from scarlog.base.private_files import close_to_others, make_private_file
from scarlog.base.system_text import storable
from scarlog.credentials.scan import redact
from scarlog.local.ageing import DAY

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

STATE_FILE = "state.db"
IN_MEMORY = ":memory:"
DatabaseError = sqlite3.Error

# Only ever add at the end: a file's `user_version` counts the statements that it has seen.
SCHEMA = (
    "CREATE TABLE log (id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL, session TEXT, agent TEXT,"
    " event TEXT, guard TEXT, action TEXT, subject TEXT, detail TEXT)",
    "CREATE TABLE marks (kind TEXT, scope TEXT, key TEXT, time REAL, count INTEGER,"
    " PRIMARY KEY (kind, scope, key)) WITHOUT ROWID",
    "CREATE TABLE calls (digest TEXT, time REAL, tree TEXT, PRIMARY KEY (digest, time))"
    " WITHOUT ROWID",
    "CREATE TABLE captures (id TEXT PRIMARY KEY, kind TEXT, session TEXT, tree TEXT, status TEXT,"
    " time REAL, resolved INTEGER, failures INTEGER, steps INTEGER, keys TEXT, signature TEXT,"
    " patterns TEXT, record TEXT, command TEXT, error TEXT, files TEXT, fix TEXT, output TEXT)",
    "CREATE INDEX captures_by_time ON captures (time)",
    "CREATE TABLE summaries (session TEXT PRIMARY KEY, time REAL, message TEXT)",
    # Not columns of `log`: another work tree of the clone may run a release that lacks them.
    "CREATE TABLE log_reasons (id INTEGER PRIMARY KEY, time REAL, why TEXT, tokens INTEGER)",
)
_DAYS_KEPT = {
    "DELETE FROM calls WHERE time < ?": 1,
    "DELETE FROM log WHERE action = 'allowed' AND time < ?": 2,
    "DELETE FROM log WHERE time < ?": 400,
    "DELETE FROM log_reasons WHERE time < ?": 400,
    "DELETE FROM captures WHERE status = 'unsure' AND time < ?": 2,
    "DELETE FROM summaries WHERE time < ?": 30,
    "DELETE FROM marks WHERE scope != '' AND time < ?": 30,
}
_WAIT_SECONDS = 3
_PRIMARY_CODE_MASK = 0xFF  # SQLite's extended error codes add detail in the higher bits


def is_damage(error: object) -> bool:
    """Whether an error says that a database is damaged, and not that it is busy or full."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE_MASK
    return primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_write_refused(error: object) -> bool:
    primary_code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE_MASK
    return primary_code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


def is_damaged(path: str) -> bool:
    if not os.path.exists(path):
        return False
    try:
        return not State(path).is_sound()
    except sqlite3.Error as error:
        return is_damage(error)


def set_aside(path: str) -> None:
    """Make way for a new file, and keep the damaged one."""
    try:
        os.replace(path, f"{path}.damaged")
    except FileNotFoundError:
        pass
    except PermissionError:  # Windows cannot rename an open file, and to SQLite an empty one is new
        import shutil

        shutil.copyfile(path, f"{path}.damaged")
        os.truncate(path, 0)


class State:
    """Each statement is its own transaction, and `with state:` makes one of several.

    A killed process leaves no transaction half done. Writes are not synced, so a power cut may
    damage the file, which is then replaced.
    """

    def __init__(self, path: str) -> None:
        if path != IN_MEMORY:
            close_to_others(os.path.dirname(path))
            make_private_file(path)
        self._db = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        self._db.execute("PRAGMA synchronous = OFF")
        if self._version() < len(SCHEMA):
            try:
                self._migrate()
            except sqlite3.OperationalError as error:
                if not is_write_refused(error):
                    raise
                self._add_missing_tables_in_memory()

    def _add_missing_tables_in_memory(self) -> None:
        """So that a read-only clone's state can be read after an upgrade."""
        for statement in SCHEMA[self._version() :]:
            if statement.startswith("CREATE TABLE"):
                self._db.execute(statement.replace("TABLE", "TEMP TABLE", 1))

    def _version(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    def _migrate(self) -> None:
        with self:
            version = self._version()  # another process may have come first
            for statement in SCHEMA[version:]:
                self._db.execute(statement)
            self._db.execute(f"PRAGMA user_version = {max(version, len(SCHEMA))}")

    def __enter__(self) -> State:
        self._db.execute("BEGIN IMMEDIATE")
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if self._db.in_transaction:
            self._db.execute("ROLLBACK" if error_type else "COMMIT")

    def run(self, statement: str, *values: object) -> list[Any]:
        """For the modules of this package. Text is redacted on its way in."""
        return self._db.execute(statement, list(map(_clean, values))).fetchall()

    def is_sound(self) -> bool:
        return self.run("PRAGMA quick_check") == [("ok",)]

    def mark(self, kind: str, scope: str, key: str = "") -> int:
        """Note that something has happened now. Returns how often it has."""
        statement = (
            "INSERT INTO marks VALUES (?, ?, ?, ?, 1) ON CONFLICT (kind, scope, key)"
            " DO UPDATE SET time = excluded.time, count = count + 1"
        )
        self.run(statement, kind, scope, key, time.time())
        query = "SELECT count FROM marks WHERE kind = ? AND scope = ? AND key = ?"
        rows = self.run(query, kind, scope, key)
        if not rows:  # another process has just removed it
            return 1
        [(count,)] = rows
        return int(count)

    def once(self, kind: str, scope: str, key: str = "") -> bool:
        """True for the first caller alone."""
        with self:
            return self.mark(kind, scope, key) == 1

    def marks(self, kind: str, scope: str) -> dict[str, float]:
        """When each key was last marked, the latest first."""
        query = "SELECT key, time FROM marks WHERE kind = ? AND scope = ? ORDER BY time DESC"
        return dict(self.run(query, kind, scope))

    def unmark(self, kind: str, scope: str) -> None:
        self.run("DELETE FROM marks WHERE kind = ? AND scope = ?", kind, scope)

    def delete_expired(self) -> None:
        with self:
            for statement, days in _DAYS_KEPT.items():
                self.run(statement, time.time() - days * DAY)


def _clean(value: object) -> object:
    if isinstance(value, str):
        return storable(redact(value))
    return value
