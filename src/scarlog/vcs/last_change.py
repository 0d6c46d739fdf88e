"""When a work tree last changed, by whatever means: a tool, `sed -i`, an editor or git."""

import os
import time
from typing import NamedTuple

from scarlog.base.layout import folders_above
from scarlog.vcs.repo import Repo


class OwnOutput(NamedTuple):
    """What a command has written itself: files by their real paths, and the times when it ran."""

    places: set[str]
    runs: list[tuple[float, float]]

    def ran_at(self, moment: float) -> bool:
        return any(start <= moment <= end for start, end in self.runs)


def last_change(repo: Repo, own: OwnOutput) -> float:
    """The latest write, removal or commit. Files that git ignores, such as caches, do not count.

    A command that changes tracked files or HEAD, as `git rebase --continue` does, gets on with
    its work. What it does to other files is its output.
    """
    tracked = repo.git_rows("ls-files", "-z", "--cached")
    untracked = repo.git_rows("ls-files", "-z", "--others", "--exclude-standard")
    places = {os.path.join(repo.git_dir, "HEAD"), repo.head_log, *map(repo.on_disk, tracked)}
    latest = max(map(_change_time, places - own.places))
    latest = max(latest, last_change_among(list(map(repo.on_disk, untracked)), own))
    folders = {""}
    for path in tracked + untracked:
        folders.update(folders_above(path))
    for place in map(repo.on_disk, folders):
        changed_at = _change_time(place)
        if changed_at > latest and not own.ran_at(changed_at) and _has_lost_a_file(place):
            latest = changed_at
    return latest


def last_change_among(places: list[str], own: OwnOutput) -> float:
    times = [_change_time(place) for place in places if place not in own.places]
    return max((moment for moment in times if not own.ran_at(moment)), default=0)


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
