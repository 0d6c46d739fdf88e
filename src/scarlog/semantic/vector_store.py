"""Vectors kept between runs, under the digest of their text. Losing them is harmless."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator

from scarlog.base.private_files import make_private_file

MAX_ROWS = 50_000  # about 100 MB; the oldest go first
_BATCH = 500


class VectorStore:
    def __init__(self, path: str) -> None:
        self._path = path

    def load(self, keys: list[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        with contextlib.suppress(OSError, sqlite3.Error), self._open() as database:
            for start in range(0, len(keys), _BATCH):
                batch = keys[start : start + _BATCH]
                marks = ",".join("?" * len(batch))
                found.update(
                    database.execute(
                        f"SELECT key, vector FROM vectors WHERE key IN ({marks})", batch
                    )
                )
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
                database.execute(
                    "CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL)"
                )
                yield database
        except sqlite3.DatabaseError as error:
            if not isinstance(
                error, sqlite3.OperationalError
            ):  # damaged, not just busy or read-only: start again
                os.unlink(self._path)
            raise
