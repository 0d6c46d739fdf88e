"""Files and folders that only their owner may read.

The local state needs them, since it holds prompts, commands and copies of people's files.
Hooks use this module too, so it imports nothing but `os`.
"""

import os

FILE_MODE = 0o600
_FOLDER_MODE = 0o700
_OTHERS = 0o077


def make_private_folder(folder: str) -> None:
    """Like `os.makedirs`, which gives its mode to the innermost folder alone."""
    if not os.path.isdir(folder):
        make_private_folder(os.path.dirname(folder))
        os.makedirs(folder, _FOLDER_MODE, exist_ok=True)


def make_private_file(path: str) -> None:
    """Create an empty file if there is none. SQLite keeps its mode, and gives it to the journal."""
    if not os.path.exists(path):
        make_private_folder(os.path.dirname(path))
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT, FILE_MODE))


def close_to_others(folder: str) -> None:
    """For state that something else created, such as the hooks' launcher or a restored backup."""
    try:
        if os.name == "nt" or not os.stat(folder).st_mode & _OTHERS:
            return
        os.chmod(folder, _FOLDER_MODE)
        for base, folders, files in os.walk(folder):
            for name in folders + files:
                path = os.path.join(base, name)
                if not os.path.islink(path):
                    os.chmod(path, os.stat(path).st_mode & ~_OTHERS)
    except OSError:  # there is none yet, or it is read-only
        return
