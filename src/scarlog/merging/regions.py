"""The lines of a file that hold its parts. What stands around them is git's alone to merge."""

from typing import NamedTuple

from scarlog.base.encoding import Decoded
from scarlog.base.text import lines_of
from scarlog.merging.parts import Part


class Region(NamedTuple):
    """Lines count from 0, and `end` is the first one after it."""

    start: int
    end: int
    parts: list[Part]


def with_region(file: Decoded, region: Region | None, text: str) -> str:
    """The file's text with `text`, which has LF line ends, in the region's place."""
    if region is None:
        return file.text
    lines = lines_of(file.text)
    if text and region.start >= len(lines):
        lines = file.whole_lines()
    lines[region.start : region.end] = [text.replace("\n", file.newline)]
    return "".join(lines)
