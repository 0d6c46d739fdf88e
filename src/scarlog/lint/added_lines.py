"""Searching the lines that a change adds, in memory and time that stay bounded whatever the files hold."""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.timed_regex import TooSlow, required_text
from scarlog.matching.guards import forbidden_lines
from scarlog.vcs.change import Change

_LONG_LINE = (
    1000  # characters; a harmless regex such as `.*key.*=` takes minutes on a minified file
)
_BATCH = 50_000  # lines


class Line(NamedTuple):
    path: str
    number: int
    text: str


class _Packed(NamedTuple):
    """One file's added lines. As separate strings they would take ten times the memory."""

    numbers: "array[int]"
    text: str


class AddedLines:
    def __init__(self, change: Change) -> None:
        self._change = change
        self._files: dict[str, _Packed] = {}
        self.unread: dict[str, Unreadable] = {}  # by path

    def of(self, path: str) -> dict[int, str]:
        """By line number."""
        packed = self._packed(path)
        return dict(zip(packed.numbers, packed.text.split("\n"), strict=False))

    def matching(self, pattern: str, paths: list[str]) -> tuple[list[Line], list[str]]:
        """The lines that match, and the files whose long lines took too long. Raises TooSlow on ordinary lines."""
        required = required_text(pattern)
        found: list[Line] = []
        batch: list[Line] = []
        too_long = []
        for path in [path for path in paths if required in self._packed(path).text.lower()]:
            lines = [Line(path, number, text) for number, text in self.of(path).items()]
            batch += [line for line in lines if len(line.text) <= _LONG_LINE]
            if len(batch) >= _BATCH:
                found += _matches(pattern, batch)
                batch = []
            try:
                found += _matches(pattern, [line for line in lines if len(line.text) > _LONG_LINE])
            except TooSlow:
                too_long.append(path)
        return [*found, *_matches(pattern, batch)], too_long

    def _packed(self, path: str) -> _Packed:
        if path not in self._files:
            try:
                lines = self._change.patch.added(path)
            except Unreadable as error:
                lines = {}
                if not self._is_binary(path):
                    self.unread[path] = error
            self._files[path] = _Packed(array("L", lines), "\n".join(lines.values()))
        return self._files[path]

    def _is_binary(self, path: str) -> bool:
        try:
            with open(self._change.repo.on_disk(path), "rb") as stream:
                return b"\0" in stream.read(8000)
        except OSError:
            return False


def _matches(pattern: str, lines: list[Line]) -> Iterator[Line]:
    if lines:
        texts = {position: line.text for position, line in enumerate(lines)}
        yield from (lines[position] for position in forbidden_lines(pattern, texts))
