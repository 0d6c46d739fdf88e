"""Changing the work tree: one writer at a time, and only inside the repository."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.private_files import FILE_MODE, make_private_folder
from scarlog.base.read_only import is_denial
from scarlog.store.project import Project
from scarlog.vcs.repo import Repo

_WAIT_SECONDS = 120
_POLL_SECONDS = 0.05


@contextmanager
def exclusive(repo: Repo) -> Iterator[None]:
    """Hold this work tree's lock. The system releases it if the process dies.

    It has two parts. A command in a sandbox can lock only git's folder, and one on Windows or on
    a network disk only the file.
    """
    from filelock import FileLock

    with ExitStack() as locks:
        try:
            locks.enter_context(_locked_folder(repo.git_dir))
            make_private_folder(repo.private())
            path = repo.private("write.lock")
            locks.enter_context(FileLock(path, timeout=_WAIT_SECONDS, mode=FILE_MODE))
        except TimeoutError:
            remedy = "try again when it has ended"
            raise ScarlogError("another scarlog command is still writing here", remedy) from None
        except OSError as error:
            if not is_denial(error):
                raise
        yield


@contextmanager
def _locked_folder(folder: str) -> Iterator[None]:
    """`filelock` has to write its file, and `flock` needs no more than to read."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    deadline = time.monotonic() + _WAIT_SECONDS
    handle = os.open(folder, os.O_RDONLY)
    try:
        while True:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise TimeoutError from None
                time.sleep(_POLL_SECONDS)
            except OSError:  # NFS locks only what is open for writing
                break
        yield
    finally:
        os.close(handle)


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
