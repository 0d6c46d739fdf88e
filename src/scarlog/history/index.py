"""The history of HEAD, from an index that is brought up to date first."""

import contextlib
import os
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present
from scarlog.base.private_files import FILE_MODE, make_private_file
from scarlog.base.stamps import code_stamp
from scarlog.history.database import Database, DatabaseFailure
from scarlog.history.records import Details, History, Link, OldFix, Progress, Repeat
from scarlog.store.project import Project
from scarlog.vcs.commit_stream import promised_packs

T = TypeVar("T")

_FILE = "history.db"
_IN_MEMORY = ":memory:"
_SIGNS_OF_DAMAGE = (DatabaseFailure, ValueError, EOFError, TypeError)


def no_progress(work: str, done: int, total: int) -> None:
    pass


def history_of(project: Project, progress: Progress = no_progress) -> History:
    return with_index(project, lambda db: current_history(project, db, progress))


def details_of(project: Project, commits: list[str]) -> dict[str, Details]:
    """For fixes that `history_of` has returned."""

    def read(db: Database) -> dict[str, Details]:
        if len(found := db.details(commits)) < len(commits):  # the index is in memory, or is new
            current_history(project, db, no_progress)
            return db.details(commits)
        return found

    return with_index(project, read)


def current_history(project: Project, db: Database, progress: Progress) -> History:
    head = project.moves.head
    if head is None:
        return History()
    stored = db.get("history")
    if stored and stored[0] == head:
        return _from_plain(stored)
    from scarlog.history.building import build_history  # a run with no new commit needs none of it

    history = build_history(project, db, head, progress)
    db.put(history=_as_plain(history))
    return history


def with_index(project: Project, work: Callable[[Database], T]) -> T:
    """A damaged index is built again. A read-only clone works on a copy in memory."""
    path = project.repo.local(_FILE)
    with contextlib.suppress(OSError), _locked(path):
        try:
            return _run(project, path, work)
        except _SIGNS_OF_DAMAGE:
            os.unlink(path)
        make_private_file(path)
        try:
            return _run(project, path, work)
        except DatabaseFailure as error:
            remedy = "it needs free disk space"
            raise ScarlogError(f"cannot build the index of the history: {error}", remedy) from None
    with contextlib.suppress(*_SIGNS_OF_DAMAGE):
        return _run(project, path, work, in_memory=True)
    return _run(project, _IN_MEMORY, work)


@contextlib.contextmanager
def _locked(path: str) -> Iterator[None]:
    from filelock import FileLock

    make_private_file(path)
    with FileLock(f"{path}.lock", mode=FILE_MODE):
        yield


def _run(project: Project, path: str, work: Callable[[Database], T], in_memory: bool = False) -> T:
    with contextlib.closing(Database(path, in_memory)) as db:
        stamp = index_stamp(project)
        if db.get("stamp") != stamp:
            db.clear()
            db.put(stamp=stamp)
        return work(db)


def index_stamp(project: Project) -> list[object]:
    """All that decides, beside a commit itself, what is kept of it."""
    repo = project.repo
    depth = read_if_present(repo.shallow_file)
    return [code_stamp(), project.settings.fix_pattern, depth, promised_packs(repo)]


def _as_plain(history: History) -> tuple[object, ...]:
    groups = (history.fixes, history.repeats, history.refixes, history.reverts)
    lists = [[tuple(record) for record in records] for records in groups]
    return (history.head, history.commits, *lists, history.entry_times, history.gaps)


def _from_plain(stored: Any) -> History:
    head, commits, fixes, repeats, refixes, reverts, entry_times, gaps = stored
    return History(
        head,
        commits,
        list(map(OldFix._make, fixes)),
        list(map(Repeat._make, repeats)),
        list(map(Link._make, refixes)),
        list(map(Link._make, reverts)),
        entry_times,
        gaps,
    )
