"""A home in the work tree for what must not be lost while git's folder is read-only.

The folder has git ignore it. It holds only data: a repository could bring such a folder along.
"""

import contextlib
import os

from scarlog.base.errors import ScarlogError
from scarlog.base.files import write_private
from scarlog.base.git_folders import GitFolders
from scarlog.base.read_only import is_denial

SPARE_FOLDER = ".scarlog-local"

_IGNORE_FILE = ".gitignore"
_IGNORE_ALL = b"# scarlog's local files, from a time when git's folder was read-only.\n*\n"


def spare_place(folders: GitFolders, *names: str) -> str | None:
    """None if a link would lead it elsewhere."""
    place = os.path.join(os.path.realpath(folders.root), SPARE_FOLDER, *names)
    return place if os.path.realpath(place) == place else None


def write_spare(folders: GitFolders, names: tuple[str, ...], data: bytes) -> str:
    """Returns the file's place."""
    ignore_file = spare_place(folders, _IGNORE_FILE)
    place = spare_place(folders, *names)
    if not ignore_file or not place:
        message = f"git's folder is read-only, and {SPARE_FOLDER} is a link or holds one"
        raise ScarlogError(message, "remove the link")
    write_private(ignore_file, _IGNORE_ALL)
    write_private(place, data)
    return place


def keep_locally(folders: GitFolders, names: tuple[str, ...], data: bytes) -> str:
    """Write a file of the shared local state, or else of the spare folder. Returns its place."""
    try:
        write_private(folders.local(*names), data)
    except OSError as error:
        if not is_denial(error):
            raise
        return write_spare(folders, names, data)
    return folders.local(*names)


def remove_spare(folders: GitFolders, name: str) -> None:
    """The folder goes with its last file."""
    place = spare_place(folders, name)
    if place is None:
        return
    folder = os.path.dirname(place)
    with contextlib.suppress(OSError):
        os.unlink(place)
        if os.listdir(folder) == [_IGNORE_FILE]:
            os.unlink(os.path.join(folder, _IGNORE_FILE))
            os.rmdir(folder)
