"""Text on its way to and from the system. Inside scarlog a path is what its bytes say as UTF-8, under any locale.

Hooks use this module too, so it imports nothing but `os` and `sys`.
"""

import os
import sys


def restart_as_utf8() -> None:
    """Under a locale that is not UTF-8, start the program again in Python's UTF-8 mode. Call it before any input."""
    if sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def text_of(data: bytes) -> str:
    """Git's output as text. Paths that are not UTF-8 survive the round trip."""
    return data.decode("utf-8", "surrogateescape")


def bytes_of(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def native(text: str) -> str:
    """Text from git or a record, spelt so that the system gets its UTF-8 bytes."""
    return text if text.isascii() else os.fsdecode(bytes_of(text))


def as_git_path(relative: str) -> str:
    """A relative path that the system gave, as git names it."""
    return text_of(os.fsencode(relative)).replace(os.sep, "/")


def storable(text: str) -> str:
    """Without the lone surrogates that JSON and file names can hold, and that SQLite and UTF-8 refuse."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode()
