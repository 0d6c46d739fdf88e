"""Reading the file that git hands to its commit-msg hook."""

from typing import BinaryIO

from scarlog.base.encoding import Decoded, searchable
from scarlog.base.errors import ScarlogError
from scarlog.base.layout import INSTRUCTION_LIMIT, MIB

_SCISSORS = b"-- >8 --"  # `git commit -v` puts the diff below this line, at any size


def read_commit_message(file: BinaryIO) -> str:
    message = file.read(INSTRUCTION_LIMIT + 1)
    if len(message) > INSTRUCTION_LIMIT:
        above, scissors, _ = message.partition(_SCISSORS)
        if not scissors:
            limit = f"{INSTRUCTION_LIMIT // MIB} MiB"
            raise ScarlogError(f"the commit message is past the limit of {limit}", "shorten it")
        message = above.rpartition(b"\n")[0]
    # `i18n.commitEncoding` allows any encoding, and the words that matter are ASCII.
    return Decoded(searchable(message)).plain
