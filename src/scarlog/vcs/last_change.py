"""When a work tree last changed, by whatever means: a tool, `sed -i`, an editor or git."""

import os
import time

from scarlog.base.layout import folders_above
from scarlog.vcs.repo import Repo


def last_change(repo: Repo) -> float:
    """The latest write, removal or commit. Files that git ignores, such as caches, do not count."""
    paths = repo.git_rows("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    places = [os.path.join(repo.git_dir, "HEAD"), os.path.join(repo.git_dir, "logs", "HEAD")]
    places += map(repo.on_disk, paths)
    latest = max(map(_change_time, places))
    folders = {""}
    for path in paths:
        folders.update(folders_above(path))
    for place in map(repo.on_disk, folders):
        if _change_time(place) > latest and _has_lost_a_file(place):
            latest = _change_time(place)
    return latest


def _has_lost_a_file(folder: str) -> bool:
    """Whether the folder is newer than all that it holds."""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    times = [_change_time(os.path.join(folder, name)) for name in names if name != ".git"]
    return max(times, default=0) < _change_time(folder)


def _change_time(place: str) -> float:
    try:
        status = os.lstat(place)
    except OSError:
        return 0
    # On Windows `st_ctime` is the time of creation. An archive can put `st_mtime` in the future.
    if status.st_ctime < status.st_mtime <= time.time():
        return status.st_mtime
    return status.st_ctime
