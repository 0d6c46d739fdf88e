"""Telling whether the search index is up to date, without reading a record. Every search pays for this."""

import contextlib
import os
import zlib

from scarlog.base.layout import BESIDE_ENDINGS, PREFIXES, SETTINGS_PATHS, SOURCE_ENDINGS, Layout
from scarlog.base.stamps import file_stamp
from scarlog.base.system_text import to_system
from scarlog.vcs.repo import Repo

_LAYOUTS = [Layout(prefix) for prefix in PREFIXES]
_FOLDERS = [f"{folder}/" for layout in _LAYOUTS for folder in (layout.defects, layout.rules)]
_PATHSPECS = (*_FOLDERS, *SETTINGS_PATHS, *(f"*{ending}" for ending in BESIDE_ENDINGS))
_LISTING = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *_PATHSPECS)

Stamps = dict[str, int]


def source_stamps(repo: Repo) -> Stamps:
    """For each file of the work tree that may hold a record, a number that changes when the file does."""
    # Git walks the whole tree for entries beside the code. The folders that hold most records are stamped meanwhile.
    listing, known = repo.git_during(
        _LISTING,
        lambda: {
            path: stamp
            for folder in _FOLDERS
            for path, stamp in _folder_stamps(repo, folder).items()
        },
    )
    return {
        path: known.get(path) or _path_stamp(repo, path)
        for path in listing.split("\0")
        if path.endswith(SOURCE_ENDINGS)
    }


def stamps_of(repo: Repo, paths: list[str]) -> Stamps:
    return {path: _path_stamp(repo, path) for path in paths}


def overall(stamps: Stamps) -> int:
    return hash((zlib.crc32("\0".join(stamps).encode("utf-8", "replace")), *stamps.values()))


def _folder_stamps(repo: Repo, folder: str) -> Stamps:
    """Nothing where this quicker way is closed, as on Windows."""
    with contextlib.suppress(OSError, AttributeError):
        handle = os.open(repo.on_disk(folder), os.O_RDONLY | os.O_DIRECTORY)
        try:
            return {
                folder + name: file_stamp(os.stat(name, dir_fd=handle))
                for name in os.listdir(handle)
            }
        finally:
            os.close(handle)
    return {}


def _path_stamp(repo: Repo, path: str) -> int:
    try:
        return file_stamp(os.stat(os.path.join(repo.root, to_system(path))))
    except OSError:  # removed, or outside a sparse checkout
        return 0
