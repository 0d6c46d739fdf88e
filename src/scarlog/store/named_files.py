"""Reading a file or a pipe that the user names, wherever it is."""

import sys
from typing import BinaryIO

from scarlog.base.encoding import decode
from scarlog.base.errors import naming_file
from scarlog.base.files import read_stream
from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.base.system_text import from_system


def read_named_file(place: str) -> str:
    """Its text, with LF line ends. `place` is in the system's spelling."""
    with open(place, "rb") as stream:
        return _read(stream, from_system(place))


def read_standard_input() -> str:
    return _read(sys.stdin.buffer, "-")


def _read(stream: BinaryIO, name: str) -> str:
    with naming_file(name):
        return decode(read_stream(stream, INSTRUCTION_LIMIT), name).plain
