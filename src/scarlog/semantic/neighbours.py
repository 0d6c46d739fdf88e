"""The close pairs among many vectors, found by hashing with random hyperplanes and not by trying every pair."""

import hashlib
from typing import TYPE_CHECKING

import numpy

if TYPE_CHECKING:
    from scarlog.semantic.embedder import Vectors

_BUCKET = 256  # the rows that are compared with each other at once
_TABLES = 16


def close_pairs(vectors: "Vectors", least: float, each: int) -> set[tuple[int, int]]:
    """Pairs of rows, the earlier first, with a cosine of at least `least`. A row adds at most `each` per table."""
    bits = max((len(vectors) - 1) // _BUCKET, 0).bit_length()
    pairs: set[tuple[int, int]] = set()
    for table in range(_TABLES if bits else 1):
        # From a hash, since numpy's generators may change between versions.
        noise = hashlib.shake_128(bytes([table])).digest(vectors.shape[1] * bits)
        planes = (
            numpy.frombuffer(noise, numpy.int8)
            .reshape(vectors.shape[1], bits)
            .astype(numpy.float32)
        )
        for rows in _buckets(vectors @ planes):
            cosines = numpy.triu(vectors[rows] @ vectors[rows].T, 1)
            for row in numpy.flatnonzero((cosines >= least).any(axis=1)):
                best = numpy.argsort(-cosines[row], kind="stable")[:each]
                pairs.update(
                    (int(rows[row]), int(rows[n])) for n in best if cosines[row, n] >= least
                )
    return pairs


def _buckets(sides: "Vectors") -> list["numpy.typing.NDArray[numpy.intp]"]:
    """Halve the rows at the median of each plane in turn, so that no bucket is large however alike the rows are."""
    buckets = [numpy.arange(len(sides))]
    for plane in sides.T:
        ranked = [rows[numpy.argsort(plane[rows], kind="stable")] for rows in buckets]
        buckets = [numpy.sort(half) for rows in ranked for half in numpy.array_split(rows, 2)]
    return buckets
