"""Where a clone's work trees have been. Git forgets one as soon as it is removed or moved."""

import contextlib
import os

from scarlog.base.digests import digest
from scarlog.base.files import read_if_present, write_private
from scarlog.base.git_folders import GitFolders
from scarlog.base.system_text import from_system

_FOLDER = "work-trees"  # a file for each root, so that no two writers meet


def remember_work_tree(folders: GitFolders, root: str) -> None:
    """The file's time says when the work tree was last seen."""
    place = folders.local(_FOLDER, digest(from_system(root)))
    with contextlib.suppress(OSError):  # the local state may be read-only
        write_private(place, os.fsencode(root), durable=False)
        os.utime(place)


def remembered_work_trees(folders: GitFolders) -> dict[str, float]:
    """When each root was last seen as a work tree of this clone."""
    seen = {}
    with contextlib.suppress(OSError), os.scandir(folders.local(_FOLDER)) as files:
        for file in files:
            root = os.fsdecode(read_if_present(file.path) or b"")
            if file.name == digest(from_system(root)):  # not a temporary or a damaged file
                seen[root] = file.stat().st_mtime
    return seen
