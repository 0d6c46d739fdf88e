"""Scoring records by their meaning, and fusing that with the score of their words."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from scarlog.search.index import Index
from scarlog.search.ranking import Scores
from scarlog.semantic.embedder import Embedder

if TYPE_CHECKING:
    from scarlog.semantic.embedder import Vectors

_BATCH = 100
_SHARE = 0.4  # of meaning in the fused score
_LEAST = 0.25  # the cosine that a record needs if it shares no word with the query


def embed_records(index: Index, embedder: Embedder, progress: Callable[[int, int], None]) -> None:
    """Give a vector to each record that has none. An interrupted run keeps what it did."""
    if index.get("model") != embedder.stamp:
        with index.writing():
            index.drop_vectors()
            index.put("model", embedder.stamp)
    missing = index.rows_without_vector()
    for start in range(0, len(missing), _BATCH):
        records = index.at(missing[start : start + _BATCH])
        vectors = embedder.vectors(
            [f"{record.title}\n{record.body}" for record in records.values()]
        )
        with index.writing():
            current = index.at(records)  # another process may have replaced some meanwhile
            for (row, record), vector in zip(records.items(), vectors, strict=True):
                if current.get(row) == record:
                    index.put_vector(row, vector.tobytes())
        progress(start + len(records), len(missing))


def fused(index: Index, query: "Vectors", by_words: Scores) -> Scores:
    import numpy

    stored = index.vectors()
    matrix = numpy.frombuffer(b"".join(vector for _, vector in stored), numpy.float32).reshape(
        -1, len(query)
    )
    scores = {row: (1 - _SHARE) * score for row, score in by_words.items()}
    # Not `matrix @ query`, which would wake a thread pool.
    for (row, _), cosine in zip(
        stored, numpy.einsum("ij,j->i", matrix, query).tolist(), strict=True
    ):
        if cosine >= _LEAST or row in scores:
            scores[row] = scores.get(row, 0) + _SHARE * max(cosine, 0)
    return scores
