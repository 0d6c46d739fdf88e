"""Bytes to text and back.

Text is UTF-8, and YAML may also be UTF-16 with its byte-order mark. Nothing is guessed.
"""

import codecs
import re
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.layout import YAML_ENDINGS
from scarlog.base.text import lines_of, shell_word

_MARK = "\ufeff"
_UTF16_BY_MARK = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# How a file starts, and iconv's name for its encoding. This only serves to suggest a command.
_SAVED_AS = (
    (rb"\xff\xfe\0\0|\0\0\xfe\xff", "UTF-32"),
    (rb"\xff\xfe|\xfe\xff", "UTF-16"),
    (rb"[^\0]\0[^\0]\0", "UTF-16LE"),
    (rb"\0[^\0]\0[^\0]", "UTF-16BE"),
)


class Decoded(NamedTuple):
    """A file's text with its own line ends, and what it takes to write it back byte for byte."""

    text: str = ""
    encoding: str = "utf-8"
    mark: str = ""

    @property
    def newline(self) -> str:
        found = re.search(r"\r\n|\r|\n", self.text)
        return found.group() if found else "\n"

    @property
    def plain(self) -> str:
        """The text with LF line ends."""
        return self.text.replace("\r\n", "\n").replace("\r", "\n")

    def whole_lines(self) -> list[str]:
        """Its lines, each with an end, so that another can be put after any of them."""
        if self.text and not self.text.endswith(("\n", "\r")):
            return lines_of(self.text + self.newline)
        return lines_of(self.text)

    def encode(self, text: str) -> bytes:
        """New text in this file's encoding."""
        return (self.mark + text).encode(self.encoding, "surrogateescape")


def decode(data: bytes, path: str) -> Decoded:
    """Raises Unreadable, with the line and a command that converts the file at `path`."""
    encoding = _marked_encoding(data) if path.endswith(YAML_ENDINGS) else "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        message = f"the file is not valid {encoding.upper()}"
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(message, _how_to_convert(data, path), line) from None
    if "\0" in text:
        message = "the file holds NUL bytes, so it is not text"
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Unreadable(message, _how_to_convert(data, path), line)
    if text.startswith(_MARK):
        return Decoded(text[1:], encoding, _MARK)
    return Decoded(text, encoding)


def searchable(data: bytes) -> str:
    """Decode text that is only searched, such as code or a commit message.

    A byte that is not valid matches nothing.
    """
    return data.decode(_marked_encoding(data), "replace").removeprefix(_MARK)


def _marked_encoding(data: bytes) -> str:
    """UTF-16 if a byte-order mark says so, and otherwise UTF-8."""
    return _UTF16_BY_MARK.get(data[:2], "utf-8")


def _how_to_convert(data: bytes, path: str) -> str:
    for start, encoding in _SAVED_AS:
        if re.match(start, data):
            return f"convert it to UTF-8: `{_iconv_command(path, encoding)}`"
    return (
        "if only this line was pasted in, retype it. If the whole file has another encoding, "
        f"convert it, with that encoding's name after -f: `{_iconv_command(path, 'WINDOWS-1252')}`"
    )


def _iconv_command(path: str, encoding: str) -> str:
    file = shell_word(path)
    converted = shell_word(f"{path}.utf8")
    return f"iconv -f {encoding} -t UTF-8 {file} > {converted} && mv {converted} {file}"
