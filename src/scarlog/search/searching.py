"""`search`: over entries, rules, lessons, the library and captures, in one repository or more.

The user's personal lessons are searched with them, on the same scale.
"""

import heapq
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.local.ageing import weight
from scarlog.local.personal import personal_folder_in_use
from scarlog.search.index import Index, IndexFailure, SearchRecord, is_busy
from scarlog.search.old_fixes import CommitHit, search_old_fixes
from scarlog.search.open_index import OpenIndex, Progress, discard_index
from scarlog.search.personal_index import PersonalIndex
from scarlog.search.ranking import Scores, word_scores
from scarlog.search.relations import relations_of
from scarlog.vcs.repo import Repo

if TYPE_CHECKING:
    from scarlog.semantic.embedder import Embedder

_AGE_SHARE = 0.25  # of a score, so that an old exact match still beats a recent vague one
_SHARE_LEFT_IF_WITHDRAWN = 0.5  # for what is deprecated, archived or unresolved
_FACTOR_AT_NO_CONFIDENCE = 0.8
_FACTOR_PER_CONFIDENCE = 0.4  # so a confidence of 0.5 changes nothing
_SPARE_CANDIDATES = 50  # beyond the limit, which age and confidence may lift into it

_Source = OpenIndex | PersonalIndex


class Question(NamedTuple):
    query: str = ""
    limit: int = 10
    semantic: bool = False
    file: str | None = None  # from the root, which is itself the empty path
    kinds: tuple[str, ...] = ()  # of record, or of lesson
    outcome: str = ""
    with_old_fixes: bool = False


class SearchHit(NamedTuple):
    record: SearchRecord
    score: float
    root: str
    relations: dict[str, list[str]]
    confidence: float | None
    is_personal: bool


class Answer(NamedTuple):
    hits: list[SearchHit]
    total: int
    notes: list[str]
    commits: list[CommitHit]


def search(
    repos: Sequence[Repo],
    question: Question,
    progress: Progress = lambda *_: None,
    rebuild: bool = False,
) -> Answer:
    repos = list({repo.root: repo for repo in repos}.values())
    if rebuild:
        for repo in repos:
            discard_index(repo)
        if folder := personal_folder_in_use():
            discard_index(folder)
    try:
        return _search(repos, question, progress)
    except IndexFailure as error:
        if is_busy(error):
            remedy = "try again when it has ended"
            raise ScarlogError("another scarlog command is still indexing", remedy) from None
        if rebuild:
            remedy = "it needs free disk space, and a Python whose SQLite has FTS5"
            raise ScarlogError(f"cannot build the search index: {error}", remedy) from None
    # One of the indexes is damaged, and the error does not say which.
    return search(repos, question, progress, rebuild=True)


def _search(repos: Sequence[Repo], question: Question, progress: Progress) -> Answer:
    with ExitStack() as stack:
        opened: list[_Source] = []
        for repo in repos:
            opened.append(OpenIndex(repo, progress))
            stack.callback(opened[-1].index.close)
        if folder := personal_folder_in_use():
            opened.append(PersonalIndex(folder))
            stack.callback(opened[-1].index.close)
        hits: list[SearchHit] = []
        notes = []
        total = 0
        for source, scores in zip(opened, _relevance(opened, question, progress), strict=True):
            scores = _filtered(source.index, question, scores)
            total += len(scores)
            hits += _hits(source, _candidates(question, scores))
            notes += source.notes
        best = sorted(hits, key=_order)[: question.limit]
        commits: list[CommitHit] = []
        if question.with_old_fixes and not question.kinds and not question.outcome:
            query, limit = question.query, question.limit
            commits, gaps = search_old_fixes(repos, query, question.file, limit, progress)
            notes += gaps
        return Answer(_with_relations(best, opened), total, notes, commits)


def _relevance(opened: list[_Source], question: Question, progress: Progress) -> list[Scores]:
    by_words = word_scores([source.index for source in opened], question.query)
    if not question.semantic or not question.query.strip():
        return by_words
    from scarlog.search.meaning import embed_records, fused_scores

    for source in opened:
        # An embedder stores what it has embedded, which for personal lessons stays with them.
        keeper = source if isinstance(source, PersonalIndex) else opened[0]
        embed_records(source.index, _embedder(keeper.cache), partial(progress, "embedding"))
    vector = _embedder(opened[0].cache).vector(question.query)
    return [
        fused_scores(source.index, vector, scores)
        for source, scores in zip(opened, by_words, strict=True)
    ]


@lru_cache(maxsize=2)
def _embedder(folder: str) -> "Embedder":
    """Kept, so that a process that searches many times loads the model once."""
    from scarlog.semantic.embedder import Embedder

    return Embedder(folder)


def _filtered(index: Index, question: Question, scores: Scores) -> Scores:
    """With filters and no query, all that pass them score 1."""
    passing = []
    if question.file is not None:
        passing.append(set(index.rows_about(question.file)))
    if question.kinds:
        passing.append(set(index.rows_of_kinds(question.kinds)))
    if question.outcome:
        passing.append(set(index.rows_with_outcome(question.outcome)))
    if not passing:
        return scores
    rows = sorted(set.intersection(*passing))
    if not question.query.strip():
        return dict.fromkeys(rows, 1)
    return {row: scores[row] for row in rows if row in scores}


def _candidates(question: Question, scores: Scores) -> Scores:
    if not question.query.strip():  # age and confidence alone then give the order
        return scores
    rows = heapq.nlargest(question.limit + _SPARE_CANDIDATES, scores, key=scores.__getitem__)
    return {row: scores[row] for row in rows}


def _hits(source: _Source, scores: Scores) -> Iterator[SearchHit]:
    """Each score, adjusted for the record's age, confidence and status."""
    decay = source.index.get("decay")
    now = time.time()
    for row, record in source.index.records_at(scores).items():
        freshness = weight(decay, record.written, source.uses.last.get(record.id, 0), now)
        score = scores[row] * (1 - _AGE_SHARE + _AGE_SHARE * freshness)
        confidence = None
        if record.confidence is not None:
            confidence = source.uses.confidence(record.id, record.confidence)
            score *= _FACTOR_AT_NO_CONFIDENCE + _FACTOR_PER_CONFIDENCE * confidence
        is_unresolved = record.relations.get("outcome") == ["unresolved"]
        if is_unresolved or record.status in ("deprecated", "archived"):
            score *= _SHARE_LEFT_IF_WITHDRAWN
        yield SearchHit(
            record,
            round(score, 6),
            source.root,
            relations={},
            confidence=confidence,
            is_personal=isinstance(source, PersonalIndex),
        )


def _order(hit: SearchHit) -> tuple[float, float, str, str]:
    return -hit.score, -hit.record.written, hit.record.id, hit.record.path


def _with_relations(hits: list[SearchHit], opened: list[_Source]) -> list[SearchHit]:
    indexes = {source.root: source.index for source in opened}
    shapes = {root: index.get("shapes") for root, index in indexes.items()}
    completed = []
    for hit in hits:
        relations = relations_of(indexes[hit.root], hit.record, shapes[hit.root])
        completed.append(hit._replace(relations=relations))
    return completed
