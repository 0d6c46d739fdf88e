"""Which messages have been counted, and with how many tokens.

Each takes 28 bytes of a hash table. A dict of them would outgrow the memory of a small machine.
"""

import operator
from struct import Struct
from typing import NamedTuple

_ROW = Struct("q5I")  # the name's hash, the file, and the four kinds of token
_HASH_SIZE = 8
_BUCKETS = 1 << 17


class Increase(NamedTuple):
    """What a message that was seen before adds to its highest counts so far."""

    first_file: int  # the one in which it was first seen
    input: int
    output: int
    cache_creation: int
    cache_read: int


class Ledger:
    def __init__(self) -> None:
        self._buckets = [b""] * _BUCKETS

    def enter(
        self, name: str, file: int, fresh: int, output: int, created: int, read: int
    ) -> Increase | None:
        """None for a new name. Raises struct.error for a count that is negative or absurd."""
        name_hash = hash(name)
        row = _ROW.pack(name_hash, file, fresh, output, created, read)
        number = name_hash % _BUCKETS
        bucket = self._buckets[number]
        start = bucket.find(row[:_HASH_SIZE])
        if start < 0:
            self._buckets[number] = bucket + row
            return None
        _, first_file, *before = _ROW.unpack_from(bucket, start)
        highest = list(map(max, before, (fresh, output, created, read)))
        row = _ROW.pack(name_hash, first_file, *highest)
        self._buckets[number] = bucket[:start] + row + bucket[start + _ROW.size :]
        return Increase(first_file, *map(operator.sub, highest, before))
