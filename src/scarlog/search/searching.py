"""`search`: over entries, rules, lessons, the library and captures, in one repository or several."""

import heapq
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.layout import folders_above
from scarlog.local.decay import weight
from scarlog.search.index import Index, Record
from scarlog.search.open_index import Progress, Shelf, discard_index
from scarlog.search.ranking import Scores, by_words
from scarlog.search.relations import relations_of
from scarlog.vcs.repo import Repo

if TYPE_CHECKING:
    from scarlog.semantic.embedder import Embedder

_AGE_SHARE = 0.25  # of a score, so that an old exact match still beats a recent vague one
_LESSER = 0.5  # what is left of the score of what is deprecated, archived or unresolved
_SPARE = 50  # candidates beyond the limit, which age and confidence may lift into it


class Question(NamedTuple):
    query: str = ""
    limit: int = 10
    semantic: bool = False
    file: str | None = None  # from the root, which is itself the empty path
    kinds: tuple[str, ...] = ()  # of record, or of lesson
    outcome: str = ""


class Hit(NamedTuple):
    record: Record
    score: float
    root: str
    relations: dict[str, list[str]]
    confidence: float | None


class Answer(NamedTuple):
    hits: list[Hit]
    total: int
    notes: list[str]


def search(
    repos: Sequence[Repo], question: Question, progress: Progress = lambda *_: None
) -> Answer:
    try:
        return _search(repos, question, progress)
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise ScarlogError(
                "another scarlog command is still indexing", "try again when it has ended"
            ) from None
    for repo in repos:  # the error does not say which index is damaged
        discard_index(repo)
    try:
        return _search(repos, question, progress)
    except sqlite3.Error as error:
        remedy = "it needs free disk space, and a Python whose SQLite has FTS5"
        raise ScarlogError(f"cannot build the search index: {error}", remedy) from None


def _search(repos: Sequence[Repo], question: Question, progress: Progress) -> Answer:
    with ExitStack() as stack:
        shelves = [Shelf(repo, progress) for repo in repos]
        for shelf in shelves:
            stack.callback(shelf.index.db.close)
        ranked, total = list[tuple[Hit, Shelf]](), 0
        for shelf, scores in zip(shelves, _relevance(shelves, question, progress), strict=True):
            if (allowed := _allowed(shelf.index, question)) is not None:
                scores = {
                    row: scores.get(row, 1)
                    for row in allowed
                    if row in scores or not question.query.strip()
                }
            total += len(scores)
            most = question.limit + _SPARE if question.query.strip() else len(scores)
            ranked += _weighed(
                shelf,
                {row: scores[row] for row in heapq.nlargest(most, scores, scores.__getitem__)},
            )
        ranked.sort(
            key=lambda item: (
                -item[0].score,
                -item[0].record.written,
                item[0].record.id,
                item[0].record.path,
            )
        )
        shapes = {shelf: shelf.index.get("shapes") for shelf in shelves}
        hits = [
            hit._replace(relations=relations_of(shelf.index, hit.record, shapes[shelf]))
            for hit, shelf in ranked[: question.limit]
        ]
        return Answer(hits, total, [note for shelf in shelves for note in shelf.notes])


def _relevance(shelves: list[Shelf], question: Question, progress: Progress) -> list[Scores]:
    embedder = (
        _embedder(shelves[0].repo.local("cache"))
        if question.semantic and question.query.strip()
        else None
    )
    results = by_words([shelf.index for shelf in shelves], question.query)
    if embedder is None:
        return results
    from scarlog.search.meaning import embed_records, fused

    for shelf in shelves:
        embed_records(shelf.index, embedder, partial(progress, "embedding"))
    vector = embedder.vector(question.query)
    return [
        fused(shelf.index, vector, scores) for shelf, scores in zip(shelves, results, strict=True)
    ]


@lru_cache(maxsize=1)
def _embedder(folder: str) -> "Embedder":
    """Kept, so that a process that searches many times loads the model once."""
    from scarlog.semantic.embedder import Embedder

    return Embedder(folder)


def _allowed(index: Index, question: Question) -> list[int] | None:
    """The rows that pass the filters, or None if there are no filters."""
    conditions, values = [], list[str]()
    if question.file is not None:
        # The file itself, a folder above it, or anything below it.
        near = [*folders_above(question.file), question.file]
        places = (
            f"target IN ({','.join('?' * len(near))}) OR (target > ? AND target < ?)"
            if question.file
            else "1"
        )
        conditions.append(f"row IN (SELECT row FROM links WHERE relation = 'file' AND ({places}))")
        values += [*near, f"{question.file}/", f"{question.file}0"] if question.file else []
    if question.kinds:
        conditions.append(
            "({})".format(" OR ".join(["? IN (kind, variety)"] * len(question.kinds)))
        )
        values += question.kinds
    if question.outcome:
        conditions.append("outcome = ?")
        values.append(question.outcome)
    query = f"SELECT row FROM records WHERE {' AND '.join(conditions)}"
    return [row for (row,) in index.run(query, *values)] if conditions else None


def _weighed(shelf: Shelf, scores: Scores) -> Iterator[tuple[Hit, Shelf]]:
    decay, now, uses = shelf.index.get("decay"), time.time(), shelf.uses
    for row, record in shelf.index.at(scores).items():
        score = scores[row] * (
            1
            - _AGE_SHARE
            + _AGE_SHARE * weight(decay, record.written, uses.last.get(record.id, 0), now)
        )
        trust = None if record.confidence is None else uses.confidence(record.id, record.confidence)
        score *= 1 if trust is None else 0.8 + 0.4 * trust
        if record.status in ("deprecated", "archived") or record.relations.get("outcome") == [
            "unresolved"
        ]:
            score *= _LESSER
        yield Hit(record, round(score, 6), shelf.repo.root, {}, trust), shelf
