"""The user's own data folder, which holds their personal lessons and all that is made from them.

Hooks use this module on every prompt, so it cannot take the folder from `platformdirs`.
"""

import os
import sys

import scarlog
from scarlog.base.git_folders import GitFolders
from scarlog.base.stamps import checksum


class PersonalFolder(GitFolders):
    """It stands in for a work tree, so that bundles, counts and the search index can be kept."""

    def __init__(self, root: str) -> None:
        super().__init__(root, root, root)
        self.lessons = os.path.join(root, "lessons")

    def local(self, *names: str) -> str:
        return os.path.join(self.root, "state", *names)

    def private(self, *names: str) -> str:
        """Each installed scarlog has its own, or two of them would keep rebuilding one bundle."""
        return self.local(f"derived-{checksum(scarlog.__path__[0])}", *names)


def personal_folder() -> PersonalFolder | None:
    """It may not exist yet. None for a user who has no home folder."""
    for folder in _data_folders():
        # A relative path would lead into whichever repository is current.
        if os.path.isabs(folder):
            return PersonalFolder(os.path.join(folder, "scarlog"))
    return None


def personal_folder_in_use() -> PersonalFolder | None:
    """None until the user has saved a personal lesson, so that reading creates nothing."""
    folder = personal_folder()
    if folder and os.path.isdir(folder.lessons):
        return folder
    return None


def _data_folders() -> list[str]:
    home = os.path.expanduser("~")
    folders = [os.environ.get("XDG_DATA_HOME", "")]
    if sys.platform == "win32":
        folders += [os.environ.get("LOCALAPPDATA", ""), os.path.join(home, "AppData", "Local")]
    elif sys.platform == "darwin":
        folders.append(os.path.join(home, "Library", "Application Support"))
    else:
        folders.append(os.path.join(home, ".local", "share"))
    return folders
