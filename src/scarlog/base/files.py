"""Reading files within a limit, and writing them so that a crash leaves each one whole."""

import contextlib
import errno
import os
import time
from typing import BinaryIO

from scarlog.base.errors import Unreadable
from scarlog.base.layout import MIB
from scarlog.base.private_files import FILE_MODE, make_private_folder

_WINDOWS_TRIES = 40


def write_private(path: str, data: bytes, durable: bool = True) -> None:
    """Write a file of the local state."""
    make_private_folder(os.path.dirname(path))
    write_atomic(path, data, durable=durable, new_mode=FILE_MODE)


def write_atomic(
    path: str,
    data: bytes,
    executable: bool = False,
    durable: bool = True,
    scratch: str = "",
    new_mode: int = 0o666,
) -> bool:
    """Replace the file in one step, keeping its mode. Returns False, and writes nothing, if it holds these bytes.

    The draft goes in the folder `scratch` if that is on the same disk, so that a kill leaves no litter beside the file.
    """
    mode = None
    with contextlib.suppress(FileNotFoundError), open(path, "rb") as existing:
        mode = os.fstat(existing.fileno()).st_mode & 0o7777
        if existing.read(len(data) + 1) == data and (
            mode & 0o100 or not executable or os.name == "nt"
        ):
            return False
    folder, name = os.path.split(path)
    os.makedirs(folder, exist_ok=True)
    with contextlib.suppress(OSError):
        folder = (
            scratch if scratch and os.stat(scratch).st_dev == os.stat(folder).st_dev else folder
        )
    temporary = os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.tmp")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    if mode is not None:
        new_mode = mode  # the draft of a private file is private too
    try:
        with open(
            os.open(temporary, flags, new_mode | 0o111 if executable else new_mode), "wb"
        ) as stream:
            stream.write(data)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        if mode is not None:
            os.chmod(temporary, mode | 0o111 if executable else mode)
        replace_file(temporary, path)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        if isinstance(error, OSError):
            if error.errno == errno.EXDEV and scratch:  # two mounts of one disk
                return write_atomic(path, data, executable, durable)
            error.filename, error.filename2 = path, None
        raise
    return True


def replace_file(draft: str, path: str) -> None:
    """Windows refuses while any process has the file open, as a virus scanner or another hook does for a moment."""
    for _ in range(_WINDOWS_TRIES if os.name == "nt" else 0):
        try:
            return os.replace(draft, path)
        except PermissionError:
            time.sleep(0.05)
    return os.replace(draft, path)


def read_if_present(path: str) -> bytes | None:
    try:
        with open(path, "rb") as stream:
            return stream.read()
    except (FileNotFoundError, NotADirectoryError):
        return None


def remove_file(path: str, root: str) -> None:
    """Remove a file, and the folders below `root` that this leaves empty."""
    os.unlink(path)
    folder = os.path.dirname(path)
    with contextlib.suppress(OSError):
        while folder != root and folder.startswith(root):
            os.rmdir(folder)
            folder = os.path.dirname(folder)


def too_large(size: int, limit: int) -> Unreadable:
    return Unreadable(
        f"the file is {size:,} bytes, past the limit of {limit // MIB} MiB", "shorten or split it"
    )


def refuse_oversize(data: bytes, limit: int) -> None:
    if len(data) > limit:
        raise too_large(len(data), limit)


def read_stream(stream: BinaryIO, limit: int) -> bytes:
    """To its end, which for a pipe means waiting for the writer."""
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise Unreadable(
            f"the input is past the limit of {limit // MIB} MiB", "shorten or split it"
        )
    return data


def read_limited(place: str, limit: int) -> bytes:
    """A file that was found and not named by the user, so that it is never worth waiting for."""
    handle = os.open(place, os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0))
    try:
        size = os.fstat(handle).st_size
        if size > limit:
            raise too_large(size, limit)
        return os.read(handle, size + 1)
    finally:
        os.close(handle)
