"""Finding the repository that an event is about, from git's files: running git would cost more than the hook."""

from __future__ import annotations

import os

# As in `base.layout`, which is too slow to import here. A test keeps the two the same.
SETTINGS_PATHS = (
    ".scarlog/lint/scarlog.yaml",
    ".scarlog/lint/scarlog.yml",
    "lint/scarlog.yaml",
    "lint/scarlog.yml",
)


class Site:
    """One work tree. `local` and `private` are the same places as those of `vcs.repo.Repo`."""

    def __init__(self, root: str, git_dir: str) -> None:
        self.root, self.git_dir = root, git_dir
        self.common_dir = os.path.normpath(
            os.path.join(git_dir, _first_line(os.path.join(git_dir, "commondir")))
        )
        settings = next(
            (path for path in SETTINGS_PATHS if os.path.exists(os.path.join(root, path))), None
        )
        self.adopted = settings is not None
        self.prefix = (settings or "").partition("lint/")[0]

    def local(self, *names: str) -> str:
        return os.path.join(self.common_dir, "scarlog", *names)

    def private(self, *names: str) -> str:
        return os.path.join(self.git_dir, "scarlog", *names)

    def relative(self, place: str) -> str | None:
        """An absolute path as git names it, with links followed. None if it is outside the work tree."""
        real = os.path.realpath(place)
        return (
            real[len(self.root) + 1 :].replace(os.sep, "/")
            if real.startswith(self.root + os.sep)
            else None
        )


def locate(cwd: str, file: str = "") -> Site | None:
    """The work tree whose rules apply.

    That is the nearest one around `cwd` that has adopted scarlog, or else the one in which Claude Code was launched,
    so that `cd` into a submodule or to /tmp switches nothing off. A file in a linked work tree is judged by that one.
    """
    site = _around(cwd)
    if not (site and site.adopted):
        launched = _around(os.environ.get("CLAUDE_PROJECT_DIR", ""))
        site = launched if launched and (launched.adopted or not site) else site
    holder = _around(os.path.dirname(file)) if site and file else None
    return (
        holder
        if site and holder and holder.adopted and holder.common_dir == site.common_dir
        else site
    )


def _around(start: str) -> Site | None:
    if not start or "\0" in start:
        return None
    folder, nearest = os.path.realpath(start), None
    while True:
        git_dir = os.path.join(folder, ".git")
        if os.path.isfile(git_dir):
            git_dir = os.path.realpath(
                os.path.join(folder, _first_line(git_dir).removeprefix("gitdir: "))
            )
        if os.path.exists(os.path.join(git_dir, "HEAD")):
            site = Site(folder, git_dir)
            if site.adopted:
                return site
            nearest = nearest or site
        if folder == (folder := os.path.dirname(folder)):
            return nearest


def _first_line(path: str) -> str:
    try:
        with open(path, "rb") as stream:
            return os.fsdecode(stream.readline(4096)).rstrip("\r\n")
    except OSError:
        return ""
