"""Telling that a place cannot be written, as git's folder cannot in an agent's sandbox."""

import errno
import os
import stat

from scarlog.base.errors import ScarlogError

OUTSIDE_THE_SANDBOX = "run this outside the agent's sandbox, or check the permissions"

# A read-only mount, Landlock or permissions, and macOS's sandbox.
_DENIALS = (errno.EROFS, errno.EACCES, errno.EPERM)


class ReadOnly(ScarlogError):
    def __init__(self, message: str) -> None:
        super().__init__(message, OUTSIDE_THE_SANDBOX)


def is_denial(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in _DENIALS


def is_placeholder(place: str) -> bool:
    """Claude Code's sandbox mounts /dev/null on each protected name that does not exist."""
    try:
        return stat.S_ISCHR(os.lstat(place).st_mode)
    except (OSError, ValueError):
        return False


def is_read_only(place: str) -> bool:
    """Whether a file can neither be created nor replaced there. Its folders need not exist."""
    if is_placeholder(place) or _is_on_read_only_mount(place):
        return True
    folder = os.path.dirname(place)
    if os.path.isdir(folder):
        return not os.access(folder, os.W_OK)
    return folder != place and is_read_only(folder)


def _is_on_read_only_mount(place: str) -> bool:
    """A sandbox may mount a single file that way."""
    try:
        return bool(os.statvfs(place).f_flag & os.ST_RDONLY)
    except (OSError, AttributeError):  # it does not exist, or this is Windows
        return False
