"""Reading a transcript line by line.

msgspec builds only the fields that are named here, and skips the rest of a line. A `Raw` field
stays undecoded until `text_in` or `field_in` reads it.
"""

import codecs
import json
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct

_NOTHING = Raw(b"null")
_BUFFER_BYTES = 256 * 1024
_DECODE_ERRORS = (ValueError, msgspec.MsgspecError, RecursionError)


class Tokens(Struct, gc=False):
    input_tokens: int | None = 0
    output_tokens: int | None = 0
    cache_creation_input_tokens: int | None = 0
    cache_read_input_tokens: int | None = 0


class Iteration(Tokens, gc=False):
    """One of the requests that the server made for a message."""

    type: str | None = None
    model: str | None = None

    @property
    def is_in_total(self) -> bool:
        """The message's own counts leave out an advisor's requests and the server's compaction."""
        return self.type in (None, "message", "fallback_message")


class Usage(Tokens, gc=False):
    iterations: list[Iteration] | None = None


class Input(Struct, gc=False):
    """A tool call's arguments. Any tool may use these names for anything."""

    command: Any = None
    model: Any = None
    file_path: Any = None
    content: Raw = _NOTHING
    old_string: Raw = _NOTHING
    new_string: Raw = _NOTHING


class Block(Struct, gc=False):
    type: str = ""
    id: str = ""
    name: str = ""
    input: Input | str | None = None
    tool_use_id: str = ""
    is_error: bool | None = False
    content: Raw = _NOTHING
    text: Raw = _NOTHING


class Message(Struct, gc=False):
    id: str | None = None
    model: str | None = None
    usage: Usage | None = None
    content: list[Block] | str | None = None


class TranscriptLine(Struct, gc=False, rename="camel"):
    type: str = ""
    subtype: str | None = None
    uuid: str | None = None
    timestamp: Any = None
    cwd: str | None = None
    is_meta: bool | None = False
    is_sidechain: bool | None = False
    is_compact_summary: bool | None = False
    message: Message | None = None
    tool_use_result: Raw = _NOTHING
    permission_decision: Raw = _NOTHING


class _TypeOnly(Struct):
    type: str = ""


_decode = msgspec.json.Decoder(TranscriptLine).decode


def records(place: str, skip: Callable[[], None]) -> Iterator[TranscriptLine]:
    """Every whole record. `skip` is called for each line that is not one."""
    with open(place, "rb", buffering=_BUFFER_BYTES) as stream:
        for line in stream:
            try:
                yield _decode(line)
            except _DECODE_ERRORS:
                record = _decode_leniently(line)
                if record is not None:
                    yield record
                elif line.strip():
                    skip()


def _decode_leniently(line: bytes) -> TranscriptLine | None:
    """For a line that msgspec refuses: one with a byte order mark, stray bytes or half an emoji.

    A record that is no message may use our field names for other types. It comes back empty.
    """
    try:
        data = json.loads(line.removeprefix(codecs.BOM_UTF8).decode("utf-8", "replace"))
        clean = json.dumps(data, ensure_ascii=False).encode("utf-8", "replace")
        if msgspec.json.decode(clean, type=_TypeOnly).type in ("user", "assistant"):
            return _decode(clean)
    except _DECODE_ERRORS:
        return None
    return TranscriptLine()


def _value(raw: Raw) -> Any:
    return json.loads(bytes(raw).decode("utf-8", "replace"))


def text_in(raw: Raw) -> str:
    """A field that holds text, or a list of text blocks."""
    value = _value(raw)
    if isinstance(value, list):
        return "\n".join(str(part.get("text", "")) for part in value if isinstance(part, dict))
    return value if isinstance(value, str) else ""


def field_in(raw: Raw, name: str) -> Any:
    value = _value(raw)
    return value.get(name) if isinstance(value, dict) else None
