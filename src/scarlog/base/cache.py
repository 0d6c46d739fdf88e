"""Results of pure functions, kept between runs under a key made from their input.

Each front end runs inside `caching()`, which saves the new results as it ends. Losing them is
harmless.
"""

import contextlib
import os
import pickle
import zlib
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any, TypeVar

from scarlog.base.errors import ScarlogError
from scarlog.base.files import write_private
from scarlog.base.stamps import code_stamp

T = TypeVar("T")
Results = dict[Hashable, Any]

_MOST_SPARE_RESULTS = 500  # beyond those in use, for the next switch of branches
_HEADER_LIMIT = 100
_RESULTS_FOR_EACH_RECENT = 10  # with fewer, the recent results move into the main file


class _Table:
    """The results of one function.

    New results go into a second, small file, so that one of them does not rewrite thousands.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._capacity, self.results = _load(path)
        recent_capacity, self._recent = _load(f"{path}.recent")
        self._capacity = max(self._capacity, recent_capacity)
        self.results.update(self._recent)
        self.used: set[Hashable] = set()
        self.failures: dict[Hashable, ScarlogError] = {}
        self._has_changed = False

    def add(self, key: Hashable, value: object) -> None:
        self.results[key] = value
        self._recent[key] = value
        self._has_changed = True

    def save(self) -> None:
        if not self._has_changed:
            return
        # The most that any run has used, so that a run which reads one record evicts no others.
        self._capacity = max(self._capacity, len(self.used))
        if len(self._recent) * _RESULTS_FOR_EACH_RECENT > len(self.results):
            _store(self._path, self._capacity, self._worth_keeping())
            self._recent = {}
        _store(f"{self._path}.recent", self._capacity, self._recent)

    def _worth_keeping(self) -> Results:
        limit = self._capacity + min(_MOST_SPARE_RESULTS, 2 * self._capacity)
        used_last = sorted(self.results.items(), key=lambda item: item[0] in self.used)
        return dict(used_last[-limit:])


class Cache:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._tables: dict[str, _Table] = {}

    def _table(self, name: str) -> _Table:
        if name not in self._tables:
            self._tables[name] = _Table(os.path.join(self._folder, name))
        return self._tables[name]

    def get_many(
        self, name: str, keys: list[str], compute: Callable[[list[str]], Mapping[str, T]]
    ) -> dict[str, T]:
        """`compute` gets all the keys that have no result yet."""
        table = self._table(name)
        table.used.update(keys)
        if new_keys := [key for key in keys if key not in table.results]:
            for key, value in compute(new_keys).items():
                table.add(key, value)
        return {key: table.results[key] for key in keys}

    def get(self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        """A ScarlogError from `compute` is raised again for the rest of this run, but not saved."""
        table = self._table(name)
        table.used.add(key)
        if key not in table.results:
            if key in table.failures:
                raise table.failures[key]
            try:
                table.add(key, compute())
            except ScarlogError as error:
                table.failures[key] = error
                raise
        value: T = table.results[key]
        return value

    def save(self) -> None:
        for table in self._tables.values():
            table.save()


_open_caches: ContextVar[dict[str, Cache]] = ContextVar("open caches")


@contextlib.contextmanager
def caching() -> Iterator[None]:
    """Inside it, all who use one folder share one cache. The caches are saved as it ends."""
    caches: dict[str, Cache] = {}
    token = _open_caches.set(caches)
    try:
        yield
    finally:
        _open_caches.reset(token)
        for cache in caches.values():
            cache.save()


def cache_in(folder: str) -> Cache:
    """Outside `caching()`, the cache reads what was saved and saves nothing."""
    caches = _open_caches.get({})
    return caches.setdefault(folder, Cache(folder))


def _load(path: str) -> tuple[int, Results]:
    with contextlib.suppress(OSError), open(path, "rb") as stream:
        header = stream.readline(_HEADER_LIMIT)
        body = stream.read()
        # The pickle names our modules, so it is loaded only by the code that wrote it.
        if header == _header(body):
            capacity, results = pickle.loads(body)
            return capacity, results
    return 0, {}


def _store(path: str, capacity: int, results: Results) -> None:
    body = pickle.dumps((capacity, results), pickle.HIGHEST_PROTOCOL)
    with contextlib.suppress(OSError):  # a read-only checkout is checked all the same
        write_private(path, _header(body) + body, durable=False)


def _header(body: bytes) -> bytes:
    return f"{code_stamp()} {zlib.crc32(body)}\n".encode()
