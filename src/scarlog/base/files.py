"""Reading files within a limit, and writing them so that a crash leaves each one whole."""

import contextlib
import errno
import os
import stat
import time
from typing import BinaryIO

from scarlog.base.errors import Unreadable
from scarlog.base.layout import MIB
from scarlog.base.private_files import FILE_MODE, make_private_folder
from scarlog.base.read_only import is_denial

_O_BINARY = getattr(os, "O_BINARY", 0)  # Windows alone has it
_O_NONBLOCK = getattr(os, "O_NONBLOCK", 0)  # Windows lacks it
_EXECUTE_BITS = 0o111
_NAME_LENGTH_IN_TEMPORARY = 100  # a file's name may already be as long as the system allows
_WINDOWS_RETRIES = 40
_WINDOWS_RETRY_SECONDS = 0.05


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
    """Replace the file in one step, keeping its mode.

    Returns False, and writes nothing, if it holds these bytes already. The temporary file goes in
    the folder `scratch` if that is on the same disk, so that a kill leaves nothing beside the file.
    """
    old_mode = None
    with contextlib.suppress(FileNotFoundError), open(path, "rb") as existing:
        old_mode = stat.S_IMODE(os.fstat(existing.fileno()).st_mode)
        lacks_execute_bit = executable and os.name != "nt" and not old_mode & stat.S_IXUSR
        if existing.read(len(data) + 1) == data and not lacks_execute_bit:
            return False
    mode = new_mode if old_mode is None else old_mode
    if executable:
        mode |= _EXECUTE_BITS

    os.makedirs(os.path.dirname(path), exist_ok=True)
    temporary = _temporary_path(path, scratch)
    try:
        _create_file(temporary, data, mode, durable)
        if old_mode is not None:
            os.chmod(temporary, mode)  # the umask may have cleared some of its bits
        replace_file(temporary, path)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        if isinstance(error, OSError):
            # The scratch folder may be another mount of the same disk, or be read-only.
            if scratch and (error.errno == errno.EXDEV or is_denial(error)):
                return write_atomic(path, data, executable, durable, new_mode=new_mode)
            # The error is to name the user's file, not the temporary one.
            error.filename = path
            error.filename2 = None
        raise
    return True


def _temporary_path(path: str, scratch: str) -> str:
    folder, name = os.path.split(path)
    with contextlib.suppress(OSError):
        if scratch and os.stat(scratch).st_dev == os.stat(folder).st_dev:
            folder = scratch
    return os.path.join(folder, f".{name[:_NAME_LENGTH_IN_TEMPORARY]}.{os.urandom(4).hex()}.tmp")


def _create_file(path: str, data: bytes, mode: int, durable: bool) -> None:
    """It has its mode from the start, so that private data is never open to others."""
    handle = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _O_BINARY, mode)
    with open(handle, "wb") as stream:
        stream.write(data)
        if durable:
            stream.flush()
            os.fsync(stream.fileno())


def replace_file(temporary: str, path: str) -> None:
    """`os.replace`, with retries on Windows.

    Windows refuses while any process has the file open, as a virus scanner or another hook does
    for a moment.
    """
    if os.name == "nt":
        for _ in range(_WINDOWS_RETRIES):
            try:
                os.replace(temporary, path)
                return
            except PermissionError:
                time.sleep(_WINDOWS_RETRY_SECONDS)
    os.replace(temporary, path)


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
    """Read a file that scarlog found by itself. If it is a pipe, do not wait for a writer."""
    handle = os.open(place, os.O_RDONLY | _O_BINARY | _O_NONBLOCK)
    try:
        size = os.fstat(handle).st_size
        if size > limit:
            raise too_large(size, limit)
        return os.read(handle, size + 1)
    finally:
        os.close(handle)
