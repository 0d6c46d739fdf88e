"""Results of pure functions, kept between runs under a key made from their input. Losing them is harmless."""

import contextlib
import hashlib
import os
import pickle
import sys
import zlib
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, TypeVar, cast

from scarlog.core.files import write_atomic

T = TypeVar("T")
_SPARE_ENTRIES = 500  # unused entries that a shelf keeps, for the next branch switch


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "surrogatepass")).hexdigest()[:32]


@cache
def code_stamp() -> str:
    """Changes whenever scarlog's own code does, so that no result outlives the code that computed it."""
    stamps = [sys.version]
    pending = [os.path.dirname(os.path.dirname(__file__))]
    while pending:
        for entry in os.scandir(pending.pop()):
            if not entry.is_dir():
                stamps.append(f"{entry.name} {entry.stat().st_mtime_ns} {entry.stat().st_size}")
            elif entry.name != "__pycache__":
                pending.append(entry.path)
    return digest(*sorted(stamps))


class Cache:
    """One file for each shelf, read when first asked for. With no folder, results last for this process."""

    def __init__(self, folder: str | None = None) -> None:
        self._folder = folder
        self._stored: dict[str, dict[Hashable, Any]] = {}
        self._used: dict[str, dict[Hashable, Any]] = {}
        self._changed: set[str] = set()

    def get(self, shelf: str, key: Hashable, compute: Callable[[], T]) -> T:
        if shelf not in self._stored:
            self._stored[shelf], self._used[shelf] = self._load(shelf), {}
        stored = self._stored[shelf]
        if key not in stored:
            stored[key] = compute()
            self._changed.add(shelf)
        value = self._used[shelf][key] = stored[key]
        return cast(T, value)

    def save(self) -> None:
        while self._folder and self._changed:
            shelf = self._changed.pop()
            used = self._used[shelf]
            spare = [item for item in self._stored[shelf].items() if item[0] not in used][-_SPARE_ENTRIES:]
            body = pickle.dumps({**dict(spare), **used}, pickle.HIGHEST_PROTOCOL)
            with contextlib.suppress(OSError):  # a read-only checkout is checked all the same
                write_atomic(os.path.join(self._folder, shelf), _header(body) + body, durable=False)

    def _load(self, shelf: str) -> dict[Hashable, Any]:
        if self._folder:
            with contextlib.suppress(OSError), open(os.path.join(self._folder, shelf), "rb") as stream:
                header, body = stream.readline(100), stream.read()
                if header == _header(body):
                    return cast(dict[Hashable, Any], pickle.loads(body))
        return {}


def _header(body: bytes) -> bytes:
    return f"{code_stamp()} {zlib.crc32(body)}\n".encode()
