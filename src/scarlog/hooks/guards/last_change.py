"""When a work tree last changed, by whatever means: a tool, `sed -i`, an editor or git."""

import os
import subprocess
import time

from scarlog.base.git_env import foreign_environment, git_program
from scarlog.local.site import Site


def last_change(site: Site) -> float:
    """The latest write, removal or commit. Files that git ignores, such as the caches of a test run, do not count."""
    env = foreign_environment()
    command = [git_program(), "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listing = subprocess.run(
        command, cwd=site.root, env=env, stdin=subprocess.DEVNULL, capture_output=True, check=True
    )
    paths = os.fsdecode(listing.stdout).split("\0")[:-1]
    latest = max(_changed(os.path.join(site.git_dir, name)) for name in ("HEAD", "logs/HEAD"))
    latest = max([latest, *(_changed(f"{site.root}/{path}") for path in paths)])
    folders = {""}
    for path in paths:
        while (path := path.rpartition("/")[0]) not in folders:
            folders.add(path)
    for place in (os.path.join(site.root, folder) for folder in folders):
        # A folder that is newer than all that it holds has lost a file.
        if (moment := _changed(place)) > latest:
            names = (
                [name for name in os.listdir(place) if name != ".git"]
                if os.path.isdir(place)
                else []
            )
            if all(_changed(os.path.join(place, name)) < moment for name in names):
                latest = moment
    return latest


def _changed(place: str) -> float:
    try:
        status = os.lstat(place)
    except OSError:
        return 0
    # Where `st_ctime` is the time of creation, `st_mtime` tells; but an archive can put that in the future.
    return status.st_mtime if status.st_ctime < status.st_mtime <= time.time() else status.st_ctime
