"""Text on its way to and from the operating system.

Inside scarlog, a path from git or from a record is what its bytes say as UTF-8. Python spells
paths in the locale's encoding, so under another locale the two differ for non-ASCII names.
"""

import os


def text_of(data: bytes) -> str:
    """Git's output as text. Paths that are not UTF-8 survive the round trip."""
    return data.decode("utf-8", "surrogateescape")


def bytes_of(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def to_system(text: str) -> str:
    """Spell text so that the system gets its UTF-8 bytes."""
    if text.isascii():
        return text
    try:
        return os.fsdecode(bytes_of(text))
    except UnicodeEncodeError:  # half an emoji, which JSON can hold and no file's name can
        return os.fsdecode(bytes_of(storable(text)))


def from_system(name: str) -> str:
    """The reverse of `to_system`."""
    return text_of(os.fsencode(name))


def as_git_path(relative: str) -> str:
    """A relative path that the system gave, as git names it."""
    return from_system(relative).replace(os.sep, "/")


def storable(text: str) -> str:
    """Replace lone surrogates. JSON and file names can hold them, and SQLite refuses them."""
    if text.isascii():
        return text
    return text.encode("utf-8", "replace").decode()
