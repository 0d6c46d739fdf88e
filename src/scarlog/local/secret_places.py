"""Finding the files of a work tree that often hold secrets. Only their paths are ever stored."""

import os
import time
from collections import deque

from scarlog.base.private_files import make_private_file
from scarlog.credentials.files import often_holds_secrets
from scarlog.local.site import Site

_LIST_FILE = "secret-files"
_LIST_SECONDS = 60
_MOST_FILES = 60
_MOST_ENTRIES = 30_000  # that one search looks at, the shallowest first
_MOST_ENTRIES_UNSAVED = 500  # where each hook has to search again
# These hold other people's files, copies, or keys that were made for tests.
_SKIPPED_FOLDERS_TEXT = """
.git node_modules vendor third_party .venv venv site-packages .tox __pycache__ .cache .next
.terraform target dist build worktrees fixtures testdata
"""
_SKIPPED_FOLDERS = frozenset(_SKIPPED_FOLDERS_TEXT.split())


def secret_places(site: Site | None, cwd: str) -> list[str]:
    """The root and `cwd` are listed on every call, and the folders below once a minute."""
    if site is None:
        return _in_folder(cwd)
    folders = [cwd, site.root]
    if site.git_dir != site.common_dir:  # a linked work tree often runs on the main one's .env
        folders.append(os.path.dirname(site.common_dir))
    places = []
    for folder in dict.fromkeys(folders):
        places += _in_folder(folder)
    places += [os.path.join(site.root, path) for path in _paths_below(site)]
    return list(dict.fromkeys(places))


def _in_folder(folder: str) -> list[str]:
    try:
        names = os.listdir(folder)
    except (OSError, ValueError):
        return []
    found = sorted(name for name in names if often_holds_secrets(folder, name))
    return [os.path.join(folder, name) for name in found[:_MOST_FILES]]


def _paths_below(site: Site) -> list[str]:
    list_file = site.private(_LIST_FILE)
    try:
        if 0 <= time.time() - os.stat(list_file).st_mtime < _LIST_SECONDS:
            with open(list_file, "rb") as stream:
                return [os.fsdecode(path) for path in stream.read().split(b"\0") if path]
    except OSError:  # there is none yet
        pass
    return _search_and_save(site, list_file)


def _search_and_save(site: Site, list_file: str) -> list[str]:
    from contextlib import suppress  # no other part of a hook's usual path imports it

    draft = f"{list_file}.{os.getpid()}"
    try:
        make_private_file(draft)
    except OSError:  # git's folder is read-only in a sandbox
        return _search(site.root, _MOST_ENTRIES_UNSAVED)
    try:
        paths = _search(site.root, _MOST_ENTRIES)
        with suppress(OSError):  # the next hook searches again
            with open(draft, "wb") as stream:
                stream.write(b"\0".join(map(os.fsencode, paths)))
            os.replace(draft, list_file)
    finally:
        with suppress(OSError):
            os.unlink(draft)
    return paths


def _search(root: str, most_entries: int) -> list[str]:
    paths: list[str] = []
    folders = deque([root])
    while folders and most_entries > 0 and len(paths) < _MOST_FILES:
        folder = folders.popleft()
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    most_entries -= 1
                    if entry.is_dir(follow_symlinks=False):
                        if entry.name not in _SKIPPED_FOLDERS:
                            folders.append(entry.path)
                    elif often_holds_secrets(folder, entry.name):
                        paths.append(os.path.relpath(entry.path, root))
                    if most_entries <= 0:
                        break
        except OSError:
            continue
    return paths[:_MOST_FILES]
