"""Finding close pairs among many vectors without trying every pair.

Random hyperplanes sort the vectors into buckets, and only those in one bucket are compared.
"""

import hashlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scarlog.semantic.embedder import Vectors

_BUCKET_SIZE = 256  # the rows that are compared with each other at once
_TABLES = 16  # each has its own planes, and so is another chance for a pair to share a bucket

_Rows = NDArray[numpy.intp]


def close_pairs(vectors: "Vectors", least: float, each: int) -> set[tuple[int, int]]:
    """Pairs of rows, the earlier first, with a cosine of at least `least`.

    A row adds at most `each` pairs per table.
    """
    last_bucket = max((len(vectors) - 1) // _BUCKET_SIZE, 0)
    plane_count = last_bucket.bit_length()  # each plane doubles the number of buckets
    tables = _TABLES if plane_count else 1
    pairs: set[tuple[int, int]] = set()
    for table in range(tables):
        planes = _random_planes(table, vectors.shape[1], plane_count)
        for rows in _buckets(vectors @ planes):
            pairs.update(_pairs_in_bucket(vectors, rows, least, each))
    return pairs


def _random_planes(seed: int, dimensions: int, count: int) -> "Vectors":
    """From a hash, since numpy's generators may change between versions."""
    noise = hashlib.shake_128(bytes([seed])).digest(dimensions * count)
    numbers = numpy.frombuffer(noise, numpy.int8)
    return numbers.reshape(dimensions, count).astype(numpy.float32)


def _buckets(projections: "Vectors") -> list[_Rows]:
    """Halve the rows at each plane's median, so that no bucket is large however alike they are."""
    buckets = [numpy.arange(len(projections))]
    for distances in projections.T:
        halves: list[_Rows] = []
        for rows in buckets:
            ranked = rows[numpy.argsort(distances[rows], kind="stable")]
            halves += map(numpy.sort, numpy.array_split(ranked, 2))
        buckets = halves
    return buckets


def _pairs_in_bucket(
    vectors: "Vectors", rows: _Rows, least: float, each: int
) -> Iterator[tuple[int, int]]:
    cosines = numpy.triu(vectors[rows] @ vectors[rows].T, 1)  # above the diagonal: each pair once
    has_partner = (cosines >= least).any(axis=1)
    for first in numpy.flatnonzero(has_partner):
        closest = numpy.argsort(-cosines[first], kind="stable")[:each]
        for second in closest:
            if cosines[first, second] >= least:
                yield int(rows[first]), int(rows[second])
