"""Scoring records by their meaning, and fusing that with the score of their words."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from scarlog.search.index import Index
from scarlog.search.ranking import Scores
from scarlog.semantic.embedder import Embedder, cosines

if TYPE_CHECKING:
    from scarlog.semantic.embedder import Vectors

_BATCH = 100
_MEANING_SHARE = 0.4  # of the fused score
_LEAST_COSINE = 0.25  # for a record that shares no word with the query


def embed_records(index: Index, embedder: Embedder, progress: Callable[[int, int], None]) -> None:
    """Give a vector to each record that has none. An interrupted run keeps what it did."""
    if index.get("model") != embedder.stamp:
        with index.writing():
            index.drop_vectors()
            index.put("model", embedder.stamp)
    missing = index.rows_without_vector()
    for start in range(0, len(missing), _BATCH):
        records = index.records_at(missing[start : start + _BATCH])
        texts = [f"{record.title}\n{record.body}" for record in records.values()]
        vectors = embedder.vectors(texts)
        with index.writing():
            current = index.records_at(records)  # another process may have replaced some meanwhile
            for (row, record), vector in zip(records.items(), vectors, strict=True):
                if current.get(row) == record:
                    index.put_vector(row, vector.tobytes())
        progress(start + len(records), len(missing))


def fused_scores(index: Index, query: "Vectors", by_words: Scores) -> Scores:
    scores = {row: (1 - _MEANING_SHARE) * score for row, score in by_words.items()}
    stored = index.vectors()
    for row, cosine in zip(stored, cosines(query, stored.values()), strict=True):
        if cosine >= _LEAST_COSINE or row in scores:
            scores[row] = scores.get(row, 0) + _MEANING_SHARE * max(cosine, 0)
    return scores
