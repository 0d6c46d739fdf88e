"""The index of the history: a SQLite file that all work trees share, and that can be rebuilt."""

import marshal
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

from scarlog.history.records import Details, Noted
from scarlog.local.memory_copy import copy_in_memory

DatabaseFailure = sqlite3.Error

_WAIT_SECONDS = 120
_IDS_IN_A_QUERY = 500
_TABLES = (
    "CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value BLOB)",
    "CREATE TABLE IF NOT EXISTS commits"
    " (id TEXT PRIMARY KEY, rank INTEGER, lacks INTEGER, noted BLOB) WITHOUT ROWID",
    "CREATE TABLE IF NOT EXISTS details (id TEXT PRIMARY KEY, details BLOB)",
)


class Database:
    def __init__(self, path: str, in_memory: bool = False) -> None:
        """`in_memory` starts from what the file holds, and leaves it as it is."""
        if in_memory:
            self._db = copy_in_memory(path)
        else:
            self._db = sqlite3.connect(path, timeout=_WAIT_SECONDS)
        self._db.execute("PRAGMA synchronous = OFF")
        for statement in _TABLES:
            self._db.execute(statement)

    def close(self) -> None:
        self._db.close()

    def clear(self) -> None:
        with self._db:
            for table in ("meta", "commits", "details"):
                self._db.execute(f"DELETE FROM {table}")

    def get(self, key: str, default: Any = None) -> Any:
        row = self._db.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchone()
        return marshal.loads(row[0]) if row else default

    def put(self, **values: Any) -> None:
        rows = [(key, marshal.dumps(value)) for key, value in values.items()]
        with self._db:
            self._db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", rows)

    def add(self, commits: Iterable[tuple[str, int, int, Noted | None, Details | None]]) -> None:
        """Each is its id, its rank, what the clone lacks of it, and what is kept of it."""
        with self._db:
            for commit_id, rank, lacks, noted, details in commits:
                row = (commit_id, rank, lacks, noted and marshal.dumps(tuple(noted)))
                self._db.execute("INSERT OR REPLACE INTO commits VALUES (?, ?, ?, ?)", row)
                if details:
                    values = (commit_id, marshal.dumps(tuple(details)))
                    self._db.execute("INSERT OR REPLACE INTO details VALUES (?, ?)", values)

    def ranks(self, ids: list[str]) -> dict[str, int]:
        return dict(self._rows("id, rank FROM commits", ids))

    def lacks(self, ids: list[str]) -> list[int]:
        return [lacks for (lacks,) in self._rows("lacks FROM commits", ids)]

    def noted(self, ids: list[str]) -> list[tuple[Any, ...]]:
        """As plain tuples, which are quicker to store again."""
        return [marshal.loads(row) for (row,) in self._rows("noted FROM commits", ids) if row]

    def details(self, ids: list[str]) -> dict[str, Details]:
        rows = self._rows("id, details FROM details", ids)
        return {commit_id: Details(*marshal.loads(row)) for commit_id, row in rows}

    def _rows(self, source: str, ids: list[str]) -> Iterator[Any]:
        for start in range(0, len(ids), _IDS_IN_A_QUERY):
            batch = ids[start : start + _IDS_IN_A_QUERY]
            slots = ",".join("?" * len(batch))
            yield from self._db.execute(f"SELECT {source} WHERE id IN ({slots})", batch)
