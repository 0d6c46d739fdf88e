"""Which git runs, and in what environment. Hooks use this module too."""

import os

# What git exports to its hooks about the repository at hand. It must not reach a command in another one.
_LOCAL_VARIABLES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_PREFIX",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
)


def foreign_environment() -> dict[str, str]:
    """The environment for git in any repository but the one that we were started in."""
    return {name: value for name, value in os.environ.items() if name not in _LOCAL_VARIABLES}


def git_program() -> str:
    """Given a bare name, Windows looks in the current folder first, and that may hold a stranger's `git.exe`."""
    if os.name != "nt":
        return "git"
    places = (os.path.join(folder.strip('"'), "git.exe") for folder in os.get_exec_path())
    if found := next(
        (place for place in places if os.path.isabs(place) and os.path.isfile(place)), None
    ):
        return found
    raise FileNotFoundError("git.exe is not on PATH")
