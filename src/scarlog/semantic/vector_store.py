"""Vectors kept between runs, under the digest of their text. Losing them is harmless."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator

from scarlog.base.private_files import make_private_file

MAX_ROWS = 50_000  # about 100 MB; the oldest go first
_BATCH = 500
_SCHEMA = "CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL)"


class VectorStore:
    def __init__(self, path: str) -> None:
        self._path = path

    def load(self, keys: list[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        with contextlib.suppress(OSError, sqlite3.Error), self._open() as database:
            for start in range(0, len(keys), _BATCH):
                batch = keys[start : start + _BATCH]
                slots = ",".join("?" * len(batch))
                query = f"SELECT key, vector FROM vectors WHERE key IN ({slots})"
                found.update(database.execute(query, batch))
        return found

    def save(self, vectors: dict[str, bytes]) -> None:
        with contextlib.suppress(OSError, sqlite3.Error), self._open() as database, database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", vectors.items())
            database.execute(
                "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?",
                [MAX_ROWS],
            )

    @contextlib.contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        make_private_file(self._path)
        try:
            with contextlib.closing(sqlite3.connect(self._path)) as database:
                database.execute(_SCHEMA)
                yield database
        except sqlite3.OperationalError:  # only busy or read-only
            raise
        except sqlite3.DatabaseError:  # damaged, so the next call starts a new file
            os.unlink(self._path)
            raise
