"""Telling whether the search index is up to date, without reading a record.

Every search runs this, so it has to be quick.
"""

import contextlib
import os
import zlib

from scarlog.base.layout import BESIDE_ENDINGS, PREFIXES, SETTINGS_PATHS, SOURCE_ENDINGS, Layout
from scarlog.base.stamps import file_stamp, path_stamp
from scarlog.base.system_text import to_system
from scarlog.vcs.repo import Repo

Stamps = dict[str, int]  # by path: a number that changes when the file does

_LIST_FILES = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--")


def source_stamps(repo: Repo) -> Stamps:
    """The stamp of each file of the work tree that may hold a record."""
    folders = _record_folders()
    beside_code = [f"*{ending}" for ending in BESIDE_ENDINGS]
    command = (*_LIST_FILES, *folders, *SETTINGS_PATHS, *beside_code)
    # Git has to walk the whole tree. Most records are in the folders, which are stamped meanwhile.
    listing, known = repo.git_during(command, lambda: _stamps_in_folders(repo, folders))
    return {
        path: known.get(path) or _path_stamp(repo, path)
        for path in listing.split("\0")
        if path.endswith(SOURCE_ENDINGS)
    }


def history_stamp(repo: Repo) -> int:
    """Changes with each commit, checkout and pull."""
    return path_stamp(repo.head_log)


def stamps_of(repo: Repo, paths: list[str]) -> Stamps:
    return {path: _path_stamp(repo, path) for path in paths}


def combined_stamp(stamps: Stamps) -> int:
    paths = "\0".join(stamps).encode("utf-8", "replace")
    return hash((zlib.crc32(paths), *stamps.values()))  # the hash of text differs between runs


def _record_folders() -> list[str]:
    folders = []
    for prefix in PREFIXES:
        layout = Layout(prefix)
        folders += [f"{layout.defects}/", f"{layout.rules}/"]
    return folders


def _stamps_in_folders(repo: Repo, folders: list[str]) -> Stamps:
    """Through a handle of each folder, which is quicker than by path. Windows gets nothing."""
    stamps = {}
    for folder in folders:
        with contextlib.suppress(OSError, AttributeError):
            handle = os.open(repo.on_disk(folder), os.O_RDONLY | os.O_DIRECTORY)
            try:
                for name in os.listdir(handle):
                    stamps[folder + name] = file_stamp(os.stat(name, dir_fd=handle))
            finally:
                os.close(handle)
    return stamps


def _path_stamp(repo: Repo, path: str) -> int:
    try:
        return file_stamp(os.stat(os.path.join(repo.root, to_system(path))))
    except OSError:  # removed, or outside a sparse checkout
        return 0
