"""The local state as commands open it. It may be read-only, as in an agent's sandbox."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from scarlog.base.errors import ScarlogError
from scarlog.base.git_folders import GitFolders
from scarlog.base.read_only import ReadOnly, is_denial
from scarlog.local.database import (
    IN_MEMORY,
    STATE_FILE,
    DatabaseError,
    State,
    is_damage,
    is_write_refused,
)
from scarlog.local.uses import Uses


@contextmanager
def local_state(folders: GitFolders, create: bool = False) -> Iterator[State]:
    """A command that only reads makes no file. A write that is refused raises ReadOnly."""
    path = folders.local(STATE_FILE)
    try:
        if create or os.path.exists(path):
            yield State(path)
        else:
            yield State(IN_MEMORY)
    except (DatabaseError, OSError) as error:
        if is_denial(error) or is_write_refused(error):
            raise ReadOnly(f"the local state in {path} is read-only") from None
        if isinstance(error, OSError):
            raise
        remedy = "check its permissions and the disk"
        if is_damage(error):
            remedy = "move it away; the hooks start a new one"
        raise ScarlogError(f"cannot use the local state in {path}: {error}", remedy) from None


def uses_of(folders: GitFolders) -> Uses:
    with local_state(folders) as state:
        return Uses(state)
