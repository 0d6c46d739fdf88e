"""Changing the work tree: one writer at a time, and only inside the repository."""

from collections.abc import Iterator
from contextlib import contextmanager

from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.private_files import FILE_MODE, make_private_folder
from scarlog.store.project import Project
from scarlog.vcs.repo import Repo

_WAIT_SECONDS = 120


@contextmanager
def exclusive(repo: Repo) -> Iterator[None]:
    """Hold this work tree's lock. The system releases it if the process dies."""
    from filelock import FileLock, Timeout

    make_private_folder(repo.private())
    try:
        with FileLock(repo.private("write.lock"), timeout=_WAIT_SECONDS, mode=FILE_MODE):
            yield
    except Timeout:
        remedy = "try again when it has ended"
        raise ScarlogError("another scarlog command is still writing here", remedy) from None


def real_path(project: Project, path: str) -> str:
    """Where a write to `path` would land.

    Refuses a place outside the repository, or behind a broken link.
    """
    with naming_file(path):
        real = project.snapshot.resolve(path)
    project.repo.refuse_broken_link(path)
    return real


def load(project: Project, path: str) -> Decoded | None:
    """A file that is about to be edited, or None if there is none."""
    with naming_file(path):
        real = project.snapshot.resolve(path)
        data = project.snapshot.peek(real)
        return None if data is None else decode(data, real)


def save(project: Project, path: str, data: bytes) -> bool:
    return project.repo.write(real_path(project, path), data)
