"""Which messages have been counted, in 28 bytes each: a dict of them would outgrow the memory of a small machine."""

from struct import Struct

Tokens = tuple[int, int, int, int]  # input, output, cache creation, cache read
_KEY, _VALUE = Struct("q"), Struct("5I")
_BUCKETS = 1 << 16


class Ledger:
    def __init__(self) -> None:
        self._buckets = [bytearray() for _ in range(_BUCKETS)]

    def enter(self, name: str, tokens: Tokens, file: int) -> tuple[Tokens, int | None]:
        """What these counts add to the highest seen under the name, and the file in which it was seen before, if any.

        Raises struct.error for a count that is negative or absurd.
        """
        code = hash(name)
        bucket, key = self._buckets[code % _BUCKETS], _KEY.pack(code)
        at = bucket.find(key)
        if at < 0:
            bucket += key + _VALUE.pack(*tokens, file)
            return tokens, None
        *before, first = _VALUE.unpack_from(bucket, at + _KEY.size)
        highest = list(map(max, before, tokens))
        _VALUE.pack_into(bucket, at + _KEY.size, *highest, first)
        return (highest[0] - before[0], highest[1] - before[1], highest[2] - before[2], highest[3] - before[3]), first
