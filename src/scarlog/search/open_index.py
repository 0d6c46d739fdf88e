"""One repository's search index, opened and brought up to date."""

import contextlib
import os
import zlib
from collections.abc import Callable
from functools import partial

from scarlog.base.errors import ScarlogError
from scarlog.base.git_folders import GitFolders
from scarlog.base.private_files import make_private_file
from scarlog.base.stamps import absent_among
from scarlog.base.text import first_line
from scarlog.local.captures import WAITING, Capture, capture_by_id, searchable_versions
from scarlog.local.database import State
from scarlog.local.opening import local_state
from scarlog.local.uses import Uses
from scarlog.search.freshness import combined_stamp, history_stamp, source_stamps, stamps_of
from scarlog.search.index import Index, IndexFailure, SearchRecord, is_read_only
from scarlog.vcs.repo import Repo

Progress = Callable[[str, int, int], None]  # what is being done, how many are done, and of how many
_ChangedCaptures = dict[str, tuple[int, Capture | None]]  # by source; None for one that is gone

INDEX_FILE = "search.db"
OLD_FIXES_FILE = "search-history.db"


class OpenIndex:
    def __init__(self, repo: Repo, progress: Progress) -> None:
        self.repo = repo
        self.root = repo.root
        self.cache = repo.local("cache")
        self.uses = Uses()
        self.notes: list[str] = []
        try:
            make_private_file(repo.private(INDEX_FILE))
            self._open(progress, in_memory=False)
        except (OSError, IndexFailure) as error:
            if isinstance(error, IndexFailure) and not is_read_only(error):
                raise
            self._open(progress, in_memory=True)  # a read-only checkout is searched all the same

    def _open(self, progress: Progress, in_memory: bool) -> None:
        self.index = Index(self.repo.private(INDEX_FILE), in_memory)
        self._update_files(progress)
        try:
            with local_state(self.repo) as state:
                self.uses = Uses(state)
                changed = _changed_captures(state, self.index)
        except ScarlogError as error:
            self.notes.append(f"captures may be missing: {error.message}")
            return
        if changed:
            self._update_captures(changed)

    def _update_files(self, progress: Progress) -> None:
        stamps = source_stamps(self.repo)
        fact_stamps = stamps_of(self.repo, self.index.get("facts", []))
        absent = absent_among(self.repo.root, self.index.get("places", []))
        now = [
            combined_stamp(stamps),
            combined_stamp(fact_stamps),
            history_stamp(self.repo),
            absent,
        ]
        if self.index.get("files") != now:
            # Imported here, since a search in an index that is up to date reads no record.
            from scarlog.search.indexing import index_files

            index_files(self.repo, self.index, stamps, partial(progress, "indexing"))

    def _update_captures(self, changed: _ChangedCaptures) -> None:
        with self.index.writing():
            for source, (stamp, capture) in changed.items():
                if capture:
                    self.index.replace(source, stamp, [_capture_record(capture)])
                else:
                    self.index.drop(source)


def discard_index(folders: GitFolders) -> None:
    for file in (INDEX_FILE, OLD_FIXES_FILE):
        for name in (file, f"{file}-journal"):
            with contextlib.suppress(FileNotFoundError):
                os.unlink(folders.private(name))


def _changed_captures(state: State, index: Index) -> _ChangedCaptures:
    indexed = index.capture_stamps()
    changed: _ChangedCaptures = {}
    for capture_id, version in searchable_versions(state).items():
        source = f"/{capture_id}"
        stamp = zlib.crc32(version.encode())
        if indexed.pop(source, None) != stamp:
            changed[source] = (stamp, capture_by_id(state, capture_id))
    for source in indexed:
        changed[source] = (0, None)
    return changed


def _capture_record(capture: Capture) -> SearchRecord:
    # Until the command passes, nothing shows that the changes have to do with its error.
    files = capture.files if capture.resolved else ""
    fix = capture.fix if capture.resolved else ""
    relations = {"file": files.splitlines(), "fix": fix.splitlines()}
    if capture.command:
        relations["error"] = [capture.error]
        relations["outcome"] = ["resolved" if capture.resolved else "unresolved"]
    return SearchRecord(
        id=capture.id,
        kind="capture",
        path="",
        title=first_line(capture.error),
        body="\n".join([capture.command, fix, files, capture.output]),
        relations={name: values for name, values in relations.items() if values},
        variety=capture.kind,
        status="" if capture.status == WAITING else capture.status,
        written=capture.time,
    )
