"""Which git runs, and in what environment. Hooks use this module too."""

import os

# Git exports these to its hooks. They must not reach a command in another repository.
_LOCAL_VARIABLES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_PREFIX",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
)


def environment_for_other_repo() -> dict[str, str]:
    """The environment for git in any repository but the one that we were started in."""
    return {name: value for name, value in os.environ.items() if name not in _LOCAL_VARIABLES}


def git_program() -> str:
    """The name to run git by, which on Windows is a full path.

    Given a bare name, Windows looks in the current folder first, and that may hold a stranger's
    `git.exe`.
    """
    if os.name != "nt":
        return "git"
    for folder in os.get_exec_path():
        program = os.path.join(folder.strip('"'), "git.exe")
        if os.path.isabs(program) and os.path.isfile(program):
            return program
    raise FileNotFoundError("git.exe is not on PATH")
