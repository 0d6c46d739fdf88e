"""One repository's search index, opened and up to date."""

import contextlib
import os
import sqlite3
import zlib
from collections.abc import Callable
from functools import partial

from scarlog.base.errors import ScarlogError
from scarlog.base.private_files import make_private_file
from scarlog.local.bundle import MAKER, stamp_of
from scarlog.local.captures import DISMISSED, UNSURE, WAITING, Capture, select
from scarlog.local.database import State
from scarlog.local.uses import Uses
from scarlog.search.freshness import overall, source_stamps, stamps_of
from scarlog.search.index import Index, Record
from scarlog.store.local_state import local_state
from scarlog.vcs.repo import Repo

Progress = Callable[[str, int, int], None]  # what is being done, how many are, and of how many
_FILE = "search.db"
_READ_ONLY = (8, 14)  # SQLITE_READONLY, SQLITE_CANTOPEN


class Shelf:
    def __init__(self, repo: Repo, progress: Progress) -> None:
        self.repo, self.uses, self.notes = repo, Uses(), list[str]()
        try:
            make_private_file(repo.private(_FILE))
            self._open(repo.private(_FILE), progress)
        except (OSError, sqlite3.OperationalError) as error:
            if isinstance(error, sqlite3.Error) and error.sqlite_errorcode & 0xFF not in _READ_ONLY:
                raise
            self._open(":memory:", progress)  # a read-only checkout is searched all the same

    def _open(self, path: str, progress: Progress) -> None:
        index = self.index = Index(
            path, f"{MAKER} {stamp_of(os.stat(__file__))}"
        )  # a new install starts afresh
        stamps = source_stamps(self.repo)
        if index.get("files") != [
            overall(stamps),
            overall(stamps_of(self.repo, index.get("facts", []))),
        ]:
            from scarlog.search.indexing import index_files

            index_files(self.repo, index, stamps, partial(progress, "indexing"))
        try:
            with local_state(self.repo) as state:
                self.uses = Uses(state)
                captures = _changed_captures(state, index)
        except ScarlogError as error:
            self.notes.append(f"captures may be missing: {error.message}")
            return
        if captures:
            with index.writing():
                for source, (stamp, capture) in captures.items():
                    index.replace(source, stamp, [_record(capture)]) if capture else index.drop(
                        source
                    )


def discard_index(repo: Repo) -> None:
    for name in (_FILE, f"{_FILE}-journal"):
        with contextlib.suppress(FileNotFoundError):
            os.unlink(repo.private(name))


def _changed_captures(state: State, index: Index) -> dict[str, tuple[int, Capture | None]]:
    """By source, which is a slash and the id. A capture that has become a record is found as that record."""
    query = "SELECT id, time || status FROM captures WHERE status NOT IN (?, ?) AND record = ''"
    stamps = {
        f"/{name}": zlib.crc32(version.encode())
        for name, version in state.run(query, UNSURE, DISMISSED)
    }
    known = dict(index.run("SELECT path, stamp FROM sources WHERE path > '/' AND path < '0'"))
    changed: dict[str, tuple[int, Capture | None]] = dict.fromkeys(
        known.keys() - stamps.keys(), (0, None)
    )
    for source, stamp in stamps.items():
        if known.get(source) != stamp:
            changed[source] = stamp, next(iter(select(state, "id = ?", source[1:])), None)
    return changed


def _record(capture: Capture) -> Record:
    """Until the command passes, nothing shows that the changes have to do with its error."""
    files, fix = (capture.files, capture.fix) if capture.resolved else ("", "")
    relations = {"file": files.splitlines(), "fix": fix.splitlines()}
    if capture.command:
        relations |= {
            "error": [capture.error],
            "outcome": ["resolved" if capture.resolved else "unresolved"],
        }
    return Record(
        id=capture.id,
        kind="capture",
        path="",
        title=capture.error.partition("\n")[0],
        body="\n".join([capture.command, fix, files, capture.output]),
        relations={name: values for name, values in relations.items() if values},
        variety=capture.kind,
        status="" if capture.status == WAITING else capture.status,
        written=capture.time,
    )
