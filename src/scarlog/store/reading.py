"""Reading a snapshot's files with pure readers, whose results are cached by content."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from scarlog.base.cache import cache_in
from scarlog.base.errors import Unreadable
from scarlog.base.layout import RECORD_LIMIT
from scarlog.credentials.scan import mask_certain
from scarlog.model.findings import Finding, unreadable
from scarlog.vcs.snapshot import Snapshot

T = TypeVar("T")
# From a path and its text to a record. It appends what is malformed, and raises Unreadable.
Reader = Callable[[str, str, list[Finding]], T]


class Loaded(NamedTuple, Generic[T]):
    """What was read, and what is wrong with it."""

    value: T
    faults: list[Finding]


class FileReader:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.cache = cache_in(snapshot.repo.private("cache"))

    def load(self, path: str, reader: Reader[T], limit: int = RECORD_LIMIT) -> Loaded[T | None]:
        """The value is None if the file is unreadable."""
        return Loaded(*self._cached(path, reader, limit))

    def _cached(self, path: str, reader: Reader[T], limit: int) -> tuple[T | None, list[Finding]]:
        try:
            key = (path, self.snapshot.content_id(path, limit))
            return self.cache.get(reader.__name__, key, lambda: self._read(path, reader, limit))
        except Unreadable as error:
            return None, [unreadable(path, error)]

    def _read(self, path: str, reader: Reader[T], limit: int) -> tuple[T | None, list[Finding]]:
        # A failure to get at the bytes is raised, so that it is not cached as a result.
        text = self.snapshot.text(path, limit)
        faults: list[Finding] = []
        try:
            return reader(path, mask_certain(text), faults), faults
        except Unreadable as error:
            return None, [unreadable(path, error)]

    def load_optional(
        self, path: str, reader: Reader[T], default: T, limit: int = RECORD_LIMIT
    ) -> Loaded[T]:
        """For a file that need not exist."""
        if path not in self.snapshot:
            return Loaded(default, [])
        value, faults = self.load(path, reader, limit)
        return Loaded(default if value is None else value, faults)

    def load_all(self, paths: list[str], reader: Reader[T]) -> Loaded[list[T]]:
        """The records of those files that are readable."""
        records = []
        all_faults = []
        for path in paths:
            record, faults = self._cached(path, reader, RECORD_LIMIT)
            all_faults += faults
            if record is not None:
                records.append(record)
        return Loaded(records, all_faults)
