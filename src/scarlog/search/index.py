"""The search index: a SQLite file that is derived from the records, source by source, and can always be rebuilt."""

import json
import math
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from scarlog.base.native import storable
from scarlog.matching.terms import terms_of

_WAIT_SECONDS = 120
_TITLE_WEIGHT = 3
_SCHEMA = (
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT)",
    "CREATE TABLE sources (path TEXT PRIMARY KEY, stamp INTEGER) WITHOUT ROWID",
    "CREATE TABLE records (row INTEGER PRIMARY KEY, source TEXT, id TEXT, kind TEXT, variety TEXT, outcome TEXT,"
    " data TEXT)",
    "CREATE INDEX records_by_source ON records (source)",
    "CREATE INDEX records_by_id ON records (id)",
    "CREATE TABLE links (row INTEGER, relation TEXT, target TEXT, PRIMARY KEY (row, relation, target)) WITHOUT ROWID",
    "CREATE INDEX links_by_target ON links (relation, target)",
    "CREATE TABLE vectors (row INTEGER PRIMARY KEY, vector BLOB)",
    "CREATE VIRTUAL TABLE words USING fts5(title, body, tokenize = 'porter unicode61 remove_diacritics 2')",
)
_LINKED = ("file", "defect", "rule")  # the relations that are looked up from their far end


class Record(NamedTuple):
    """Anything that can be found."""

    id: str
    kind: str  # defect, rule, library, lesson or capture
    path: str
    title: str
    body: str
    relations: dict[str, list[str]]  # those that it states itself
    cause: str = ""
    variety: str = ""  # the kind of lesson or capture
    status: str = ""  # empty while it is in force
    written: float = 0  # 0 for what does not age
    confidence: float | None = None


class Index:
    def __init__(self, path: str, maker: str) -> None:
        """An index that another `maker` wrote is emptied."""
        self.db = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        try:
            if self._maker() != maker:
                with self.writing():
                    if self._maker() != maker:  # another process may have come first
                        self.clear(maker)
        except sqlite3.Error:
            self.db.close()
            raise

    def _maker(self) -> Any:
        return self.run("SELECT 1 FROM sqlite_master WHERE name = 'meta'") and self.get("maker")

    def clear(self, maker: str) -> None:
        for table in ("meta", "sources", "records", "links", "vectors", "words"):
            self.run(f"DROP TABLE IF EXISTS {table}")
        for statement in _SCHEMA:
            self.run(statement)
        self.put("maker", maker)

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.run("BEGIN IMMEDIATE")
        with self.db:
            yield

    def run(self, statement: str, *values: object) -> list[Any]:
        clean = [storable(value) if isinstance(value, str) else value for value in values]
        return self.db.execute(statement, clean).fetchall()

    def get(self, key: str, default: Any = None) -> Any:
        rows = self.run("SELECT value FROM meta WHERE key = ?", key)
        return json.loads(rows[0][0]) if rows else default

    def put(self, key: str, value: object) -> None:
        self.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, json.dumps(value))

    def stamps(self) -> dict[str, int]:
        return dict(self.run("SELECT path, stamp FROM sources"))

    def drop(self, source: str) -> None:
        for (row,) in self.run("SELECT row FROM records WHERE source = ?", source):
            for table, key in (
                ("words", "rowid"),
                ("links", "row"),
                ("vectors", "row"),
                ("records", "row"),
            ):
                self.run(f"DELETE FROM {table} WHERE {key} = ?", row)
        self.run("DELETE FROM sources WHERE path = ?", source)

    def replace(self, source: str, stamp: int, records: Iterable[Record]) -> None:
        self.drop(source)
        self.run("INSERT INTO sources VALUES (?, ?)", source, stamp)
        for record in records:
            outcome = next(iter(record.relations.get("outcome", ())), "")
            values = (source, record.id, record.kind, record.variety, outcome, json.dumps(record))
            self.run("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)", *values)
            [(row,)] = self.run("SELECT last_insert_rowid()")
            texts = (
                " ".join(terms_of(text)) for text in (record.title, f"{record.body}\n{record.id}")
            )
            self.run("INSERT INTO words (rowid, title, body) VALUES (?, ?, ?)", row, *texts)
            for relation in _LINKED:
                for target in record.relations.get(relation, ()):
                    self.run("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", row, relation, target)

    def records(self, condition: str, *values: object) -> dict[int, Record]:
        rows = self.run(f"SELECT row, data FROM records WHERE {condition}", *values)
        return {row: Record(*json.loads(data)) for row, data in rows}

    def at(self, rows: Iterable[int]) -> dict[int, Record]:
        return self.records(f"row IN ({','.join(map(str, rows))})")

    def size(self) -> int:
        return int(self.run("SELECT count(*) FROM records INDEXED BY records_by_id")[0][0])

    def count(self, term: str) -> int:
        """How many records have the term."""
        return int(self.run("SELECT count(*) FROM words WHERE words MATCH ?", f'"{term}"')[0][0])

    def strengths(self, term: str, size: int) -> list[tuple[int, float]]:
        """BM25 for each record that has the term, less its rarity: FTS5 sets that to almost 0 in a small index."""
        rows = self.run(
            f"SELECT rowid, bm25(words, {_TITLE_WEIGHT}, 1) FROM words WHERE words MATCH ?",
            f'"{term}"',
        )
        rarity = math.log((size - len(rows) + 0.5) / (len(rows) + 0.5))
        return [(row, -score / (rarity if rarity > 0 else 1e-6)) for row, score in rows]
