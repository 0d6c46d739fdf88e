"""The search index: a SQLite file that is derived from the records, and can always be rebuilt.

All of its SQL is here. A `row` is the number of one record in one index.
"""

import json
import math
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from scarlog.base.layout import folders_above
from scarlog.base.stamps import code_stamp
from scarlog.base.system_text import storable
from scarlog.matching.search_terms import terms_of

IndexFailure = sqlite3.Error

_WAIT_SECONDS = 120
_TITLE_WEIGHT = 3
_PRIMARY_CODE_MASK = 0xFF  # the higher bits of SQLite's error code give the details
_SCHEMA = {
    "meta": "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT)",
    "sources": "CREATE TABLE sources (path TEXT PRIMARY KEY, stamp INTEGER) WITHOUT ROWID",
    "records": "CREATE TABLE records (row INTEGER PRIMARY KEY, source TEXT, id TEXT, kind TEXT,"
    " variety TEXT, outcome TEXT, data TEXT)",
    "links": "CREATE TABLE links (row INTEGER, relation TEXT, target TEXT,"
    " PRIMARY KEY (row, relation, target)) WITHOUT ROWID",
    "vectors": "CREATE TABLE vectors (row INTEGER PRIMARY KEY, vector BLOB)",
    # The category M keeps vowel signs in their words.
    "words": "CREATE VIRTUAL TABLE words USING fts5(title, body,"
    " tokenize = \"porter unicode61 remove_diacritics 2 categories 'L* N* Co M*'\")",
}
_INDEXES = (
    "CREATE INDEX records_by_source ON records (source)",
    "CREATE INDEX records_by_id ON records (id)",
    "CREATE INDEX links_by_target ON links (relation, target)",
)
_LINKED = ("file", "defect", "rule")  # the relations that are looked up by their target


class SearchRecord(NamedTuple):
    """Anything that can be found."""

    id: str
    kind: str  # defect, rule, library, lesson or capture
    path: str
    title: str
    body: str = ""
    relations: Mapping[str, list[str]] = {}  # those that it states itself
    cause: str = ""
    variety: str = ""  # the kind of lesson or capture
    status: str = ""  # empty while it is in force
    written: float = 0  # 0 for what does not age
    confidence: float | None = None


def is_busy(error: Exception) -> bool:
    return _primary_code(error) == sqlite3.SQLITE_BUSY


def is_read_only(error: Exception) -> bool:
    return _primary_code(error) in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


def _primary_code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & _PRIMARY_CODE_MASK


class Index:
    def __init__(self, path: str, in_memory: bool = False) -> None:
        """An index that another version of our code wrote is emptied.

        `in_memory` starts from what the file holds, and leaves it as it is.
        """
        if in_memory:
            from scarlog.local.memory_copy import copy_in_memory  # pathlib is slow to import

            self._db = copy_in_memory(path)
        else:
            self._db = sqlite3.connect(path, timeout=_WAIT_SECONDS)
        self._db.isolation_level = None
        try:
            if not self._is_ours():
                with self.writing():
                    if not self._is_ours():  # another process may have come first
                        self._clear()
        except sqlite3.Error:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def _is_ours(self) -> bool:
        has_tables = bool(self._run("SELECT 1 FROM sqlite_master WHERE name = 'meta'"))
        return has_tables and self.get("code") == code_stamp()

    def _clear(self) -> None:
        for table, statement in _SCHEMA.items():
            self._run(f"DROP TABLE IF EXISTS {table}")
            self._run(statement)
        for statement in _INDEXES:
            self._run(statement)
        self.put("code", code_stamp())

    @contextmanager
    def writing(self) -> Iterator[None]:
        self._run("BEGIN IMMEDIATE")
        with self._db:
            yield

    def _run(self, statement: str, *values: object) -> list[Any]:
        clean = [storable(value) if isinstance(value, str) else value for value in values]
        return self._db.execute(statement, clean).fetchall()

    def _rows(self, query: str, *values: object) -> list[int]:
        return [row for (row,) in self._run(query, *values)]

    # Values about the index as a whole

    def get(self, key: str, default: Any = None) -> Any:
        for (value,) in self._run("SELECT value FROM meta WHERE key = ?", key):
            return json.loads(value)
        return default

    def put(self, key: str, value: object) -> None:
        self._run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, json.dumps(value))

    # Sources. A file's source is its path. A capture's is a slash and its id, which is no path.

    def file_stamps(self) -> dict[str, int]:
        return dict(self._run("SELECT path, stamp FROM sources WHERE path NOT LIKE '/%'"))

    def capture_stamps(self) -> dict[str, int]:
        # `0` sorts right after `/`. Unlike LIKE, a range uses the primary key.
        return dict(self._run("SELECT path, stamp FROM sources WHERE path > '/' AND path < '0'"))

    def drop(self, source: str) -> None:
        for row in self._rows("SELECT row FROM records WHERE source = ?", source):
            self._run("DELETE FROM words WHERE rowid = ?", row)
            for table in ("links", "vectors", "records"):
                self._run(f"DELETE FROM {table} WHERE row = ?", row)
        self._run("DELETE FROM sources WHERE path = ?", source)

    def replace(self, source: str, stamp: int, records: Iterable[SearchRecord]) -> None:
        self.drop(source)
        self._run("INSERT INTO sources VALUES (?, ?)", source, stamp)
        for record in records:
            self._add(source, record)

    def _add(self, source: str, record: SearchRecord) -> None:
        outcomes = record.relations.get("outcome")
        outcome = outcomes[0] if outcomes else ""
        values = (source, record.id, record.kind, record.variety, outcome, json.dumps(record))
        self._run("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)", *values)
        [row] = self._rows("SELECT last_insert_rowid()")
        title = " ".join(terms_of(record.title))
        body = " ".join(terms_of(f"{record.body}\n{record.id}"))
        self._run("INSERT INTO words (rowid, title, body) VALUES (?, ?, ?)", row, title, body)
        for relation in _LINKED:
            for target in record.relations.get(relation, ()):
                self._run("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", row, relation, target)

    # Records

    def _records(self, condition: str, *values: object) -> dict[int, SearchRecord]:
        found = self._run(f"SELECT row, data FROM records WHERE {condition}", *values)
        return {row: SearchRecord(*json.loads(data)) for row, data in found}

    def records_at(self, rows: Iterable[int]) -> dict[int, SearchRecord]:
        numbers = ",".join(map(str, rows))
        return self._records(f"row IN ({numbers})")

    def citing(self, relation: str, target: str) -> list[SearchRecord]:
        condition = "row IN (SELECT row FROM links WHERE relation = ? AND target = ?)"
        return list(self._records(condition, relation, target).values())

    def defects_with_id(self, defect_id: str) -> list[SearchRecord]:
        return list(self._records("id = ? AND kind = 'defect'", defect_id).values())

    def rows_about(self, path: str) -> list[int]:
        """Those that name the file, a folder above it, or anything below it."""
        query = "SELECT row FROM links WHERE relation = 'file'"
        if not path:  # the root
            return self._rows(query)
        near = [*folders_above(path), path]
        slots = ",".join("?" * len(near))
        query += f" AND (target IN ({slots}) OR (target > ? AND target < ?))"
        return self._rows(query, *near, f"{path}/", f"{path}0")  # `0` sorts right after `/`

    def rows_of_kinds(self, kinds: tuple[str, ...]) -> list[int]:
        condition = " OR ".join(["? IN (kind, variety)"] * len(kinds))
        return self._rows(f"SELECT row FROM records WHERE {condition}", *kinds)

    def rows_with_outcome(self, outcome: str) -> list[int]:
        return self._rows("SELECT row FROM records WHERE outcome = ?", outcome)

    # Words

    def size(self) -> int:
        [size] = self._rows("SELECT count(*) FROM records INDEXED BY records_by_id")
        return size

    def count(self, term: str) -> int:
        """How many records have the term."""
        [count] = self._rows("SELECT count(*) FROM words WHERE words MATCH ?", f'"{term}"')
        return count

    def strengths(self, term: str, size: int) -> list[tuple[int, float]]:
        """BM25 for each record that has the term, without the factor for the term's rarity.

        FTS5 sets that factor to almost 0 in a small index, so the caller applies its own.
        """
        query = f"SELECT rowid, bm25(words, {_TITLE_WEIGHT}, 1) FROM words WHERE words MATCH ?"
        scores = self._run(query, f'"{term}"')
        rarity = math.log((size - len(scores) + 0.5) / (len(scores) + 0.5))
        if rarity <= 0:
            rarity = 1e-6  # as FTS5 does
        return [(row, -score / rarity) for row, score in scores]

    # Vectors

    def vectors(self) -> dict[int, bytes]:
        return dict(self._run("SELECT row, vector FROM vectors"))

    def rows_without_vector(self) -> list[int]:
        return self._rows(
            "SELECT row FROM records INDEXED BY records_by_id"
            " WHERE row NOT IN (SELECT row FROM vectors)"
        )

    def put_vector(self, row: int, vector: bytes) -> None:
        self._run("INSERT OR REPLACE INTO vectors VALUES (?, ?)", row, vector)

    def drop_vectors(self) -> None:
        self._run("DELETE FROM vectors")
