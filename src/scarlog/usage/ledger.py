"""Which messages have been counted, in 28 bytes each: a dict of them would outgrow the memory of a small machine."""

from struct import Struct

_ROW = Struct("q5I")  # the name's hash, the file, and the four kinds of token
_KEY_SIZE = 8
_BUCKETS = 1 << 17


class Ledger:
    def __init__(self) -> None:
        self._buckets = [b""] * _BUCKETS

    def enter(
        self, name: str, file: int, fresh: int, output: int, created: int, read: int
    ) -> list[int] | None:
        """None for a new name. For a known one: the file that had it first, and what each count adds to its highest.

        Raises struct.error for a count that is negative or absurd.
        """
        code = hash(name)
        number, row = code % _BUCKETS, _ROW.pack(code, file, fresh, output, created, read)
        bucket = self._buckets[number]
        at = bucket.find(row[:_KEY_SIZE])
        if at < 0:
            self._buckets[number] = bucket + row
            return None
        _, first, *before = _ROW.unpack_from(bucket, at)
        highest = list(map(max, before, (fresh, output, created, read)))
        self._buckets[number] = (
            bucket[:at] + _ROW.pack(code, first, *highest) + bucket[at + _ROW.size :]
        )
        return [first, *(now - then for now, then in zip(highest, before, strict=True))]
