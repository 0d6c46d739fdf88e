"""Telling whether derived data is out of date, without reading what it was made from.

The cache, the hooks' bundles and the search index all use these stamps.
"""

import os
import stat
import sys
import zlib
from functools import cache

import scarlog
from scarlog.base.layout import SOURCE_ENDINGS
from scarlog.base.system_text import to_system

# By folder: its stamp, some paths in it, and those of them that were absent.
Presence = dict[str, tuple[int, list[str], list[str]]]


def checksum(text: str) -> str:
    """A short key for a text. Unlike `hashlib`, which loads OpenSSL, `zlib` is quick to import."""
    data = text.encode("utf-8", "replace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def file_stamp(status: os.stat_result) -> int:
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))


def path_stamp(place: str) -> int:
    """Changes when a file does, or any record directly in a folder. It is 0 for what is absent."""
    try:
        status = os.stat(place)
        if not stat.S_ISDIR(status.st_mode):
            return file_stamp(status)
        stamp = 1
        for entry in os.scandir(place):
            if entry.name.endswith(SOURCE_ENDINGS) and entry.is_file():
                stamp += file_stamp(entry.stat())
            elif entry.is_dir():  # not by `st_nlink`, which Btrfs and Windows keep at 1
                stamp += zlib.crc32(os.fsencode(entry.name))
        return stamp
    except OSError:
        return 0


def absent_among(root: str, paths: list[str]) -> list[str]:
    """For data that depends on which files exist, and not on what they hold."""
    return [path for path in paths if not os.path.lexists(os.path.join(root, to_system(path)))]


def presence_of(root: str, paths: list[str]) -> Presence:
    by_folder: dict[str, list[str]] = {}
    for path in paths:
        by_folder.setdefault(path.rpartition("/")[0], []).append(path)
    presence = {}
    for folder, inside in by_folder.items():
        presence[folder] = (_listing_stamp(root, folder), inside, absent_among(root, inside))
    return presence


def has_same_presence(root: str, presence: Presence) -> bool:
    """A file that comes or goes changes its folder's times, so most folders need no closer look."""
    for folder, (stamp, paths, absent) in presence.items():
        if _listing_stamp(root, folder) != stamp and absent_among(root, paths) != absent:
            return False
    return True


def _listing_stamp(root: str, folder: str) -> int:
    try:
        return file_stamp(os.stat(os.path.join(root, to_system(folder))))
    except (OSError, ValueError):
        return 0


@cache
def code_stamp() -> str:
    """Changes whenever scarlog's own files do, even if its version number stays the same."""
    package = scarlog.__path__[0]
    if os.path.dirname(package).endswith(("site-packages", "dist-packages")):
        # An installer replaces every file, so one of them tells. That saves each hook 2 ms.
        stamp = file_stamp(os.stat(scarlog.__file__))
    else:
        stamp = _tree_stamp(package)
    return f"{sys.hexversion:x}-{stamp:x}"


def _tree_stamp(folder: str) -> int:
    stamp = 0
    folders = [folder]
    while folders:
        for entry in os.scandir(folders.pop()):
            if not entry.is_dir():
                stamp += file_stamp(entry.stat())
            elif entry.name != "__pycache__":
                folders.append(entry.path)
    return stamp
