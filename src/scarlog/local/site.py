"""Finding the work tree that an event is about. Running git would cost more than a whole hook."""

import os

from scarlog.base.git_folders import GitFolders
from scarlog.base.layout import SETTINGS_PATHS, Layout, layout_with_settings
from scarlog.base.system_text import as_git_path

_LONGEST_PATH = 4096


class Site(GitFolders):
    """A work tree as a hook knows it, from git's files on disk."""

    def __init__(self, root: str, git_dir: str) -> None:
        # Only a linked work tree has this file. It holds a path from `git_dir`.
        relative_common_dir = _first_line(os.path.join(git_dir, "commondir"))
        common_dir = os.path.normpath(os.path.join(git_dir, relative_common_dir))
        super().__init__(root, git_dir, common_dir)
        self.layout = self._find_layout()

    def _find_layout(self) -> Layout:
        for path in SETTINGS_PATHS:
            if os.path.exists(self.on_disk(path)):
                return layout_with_settings(path)
        return Layout()

    def relative(self, place: str) -> str | None:
        """An absolute path as git names it, with links followed. None outside the work tree."""
        real = os.path.realpath(place)
        if not real.startswith(self.root + os.sep):
            return None
        return as_git_path(real.removeprefix(self.root + os.sep))


def find_site(cwd: str, launch_folder: str, file: str) -> Site | None:
    """The work tree whose rules apply.

    That is the nearest one around `cwd` that has adopted scarlog, or else the one in which the
    agent was launched, so that `cd` into a submodule or to /tmp switches nothing off.
    """
    site = _site_around(cwd)
    if site is None:
        site = _site_around(launch_folder)
    elif not site.layout.adopted:
        site = _adopted_site_around(launch_folder) or site
    if site and file:
        # A file in a linked work tree is judged by that tree's rules.
        holder = _adopted_site_around(os.path.dirname(file))
        if holder and holder.common_dir == site.common_dir:
            return holder
    return site


def _adopted_site_around(start: str) -> Site | None:
    site = _site_around(start)
    if site and site.layout.adopted:
        return site
    return None


def _site_around(start: str) -> Site | None:
    """The nearest work tree that has adopted scarlog, or else the nearest of all."""
    if not start or "\0" in start:
        return None
    folder = os.path.realpath(start)
    nearest = None
    while True:
        site = _site_at(folder)
        if site and site.layout.adopted:
            return site
        nearest = nearest or site
        parent = os.path.dirname(folder)
        if parent == folder:
            return nearest
        folder = parent


def _site_at(folder: str) -> Site | None:
    git_dir = os.path.join(folder, ".git")
    if os.path.isfile(git_dir):  # a linked work tree or a submodule
        target = _first_line(git_dir).removeprefix("gitdir: ")
        git_dir = os.path.realpath(os.path.join(folder, target))
    if not os.path.exists(os.path.join(git_dir, "HEAD")):
        return None
    return Site(folder, git_dir)


def _first_line(path: str) -> str:
    try:
        with open(path, "rb") as stream:
            return os.fsdecode(stream.readline(_LONGEST_PATH)).rstrip("\r\n")
    except OSError:
        return ""
