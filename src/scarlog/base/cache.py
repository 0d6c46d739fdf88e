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

from scarlog.base.files import write_private

T = TypeVar("T")
_SPARE = 500  # the most unused results that a shelf keeps, for the next branch switch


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


class _Shelf:
    """Two files: most results, and the recent ones, so that one new result does not rewrite thousands."""

    def __init__(self, path: str | None) -> None:
        self._path = path
        self.recent = _load(f"{path}.recent") if path else {}
        self.stored = (_load(path) if path else {}) | self.recent
        self.used: set[Hashable] = set()
        self.changed = False

    def save(self) -> None:
        if not self._path or not self.changed:
            return
        if len(self.recent) * 10 > len(self.stored):
            spare = set(
                [key for key in self.stored if key not in self.used][
                    -min(_SPARE, 2 * len(self.used)) :
                ]
            )
            _store(
                self._path,
                {
                    key: value
                    for key, value in self.stored.items()
                    if key in self.used or key in spare
                },
            )
            self.recent = {}
        _store(f"{self._path}.recent", self.recent)
        self.changed = False


class Cache:
    """Each shelf is read when it is first asked for. With no folder, results last for this process."""

    def __init__(self, folder: str | None = None) -> None:
        self._folder = folder
        self._shelves: dict[str, _Shelf] = {}

    def get(self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        shelf = self._shelves.get(name)
        if shelf is None:
            shelf = self._shelves[name] = _Shelf(self._folder and os.path.join(self._folder, name))
        shelf.used.add(key)
        if key not in shelf.stored:
            shelf.stored[key] = shelf.recent[key] = compute()
            shelf.changed = True
        value: T = shelf.stored[key]
        return value

    def save(self) -> None:
        for shelf in self._shelves.values():
            shelf.save()


def _load(path: str) -> dict[Hashable, Any]:
    with contextlib.suppress(OSError), open(path, "rb") as stream:
        header, body = stream.readline(100), stream.read()
        if header == _header(body):
            return cast(dict[Hashable, Any], pickle.loads(body))
    return {}


def _store(path: str, results: dict[Hashable, Any]) -> None:
    body = pickle.dumps(results, pickle.HIGHEST_PROTOCOL)
    with contextlib.suppress(OSError):  # a read-only checkout is checked all the same
        write_private(path, _header(body) + body, durable=False)


def _header(body: bytes) -> bytes:
    return f"{code_stamp()} {zlib.crc32(body)}\n".encode()
