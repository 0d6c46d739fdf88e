"""The files of a work tree that lie in some folders."""

import os

from scarlog.vcs.repo import Repo


def files_below(repo: Repo, folders: list[str]) -> list[str]:
    """Those that git tracks, and that are on disk. The root is the empty path."""
    pathspecs = [f":(literal){folder or '.'}" for folder in folders]
    paths = repo.git_rows("ls-files", "-z", "--", *pathspecs)
    return [path for path in paths if os.path.lexists(repo.on_disk(path))]
