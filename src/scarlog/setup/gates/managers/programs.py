"""Running a manager's own program."""

import os
import shutil
import subprocess
import sysconfig

from scarlog.vcs.repo import Repo

_SECONDS = 60


def find_program(repo: Repo, name: str) -> str | None:
    """On PATH, beside scarlog, or among the repository's npm packages."""
    folders = [*os.get_exec_path(), sysconfig.get_path("scripts")]
    folders.append(repo.on_disk("node_modules/.bin"))
    return shutil.which(name, path=os.pathsep.join(folders))


def output_of(repo: Repo, *command: str) -> str | None:
    """None if it failed."""
    try:
        done = subprocess.run(
            command, cwd=repo.root, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if done.returncode else done.stdout.decode(errors="replace")
