"""What a tool call would do to one file, worked out before it runs."""

import os
from collections.abc import Sequence
from functools import cached_property

from scarlog.base.layout import MIB
from scarlog.matching.line_changes import LineChange, compare_lines

_READ_LIMIT = 8 * MIB


class Replacement:
    def __init__(self, old: str, new: str, everywhere: bool, added: str | None = None) -> None:
        """`added` is the new text without the lines of context that a patch repeats."""
        self._added = _with_lf(new if added is None else added)
        self._old = _with_lf(old)
        self._new = _with_lf(new)
        self._everywhere = everywhere

    def apply(self, text: str) -> str:
        if not self._old or self._old not in text:
            # The tool may find the place after all, so the new text has to be judged.
            return f"{text}\n{self._added}"
        if self._everywhere:
            return text.replace(self._old, self._new)
        return text.replace(self._old, self._new, 1)


class Write:
    """`text` replaces the file's or is appended to it. `place` is absolute.

    `source` is the old place of a file that is moved as well.
    """

    def __init__(
        self,
        place: str,
        text: str = "",
        appends: bool = False,
        replacements: Sequence[Replacement] = (),
        source: str = "",
    ) -> None:
        self.place = place
        self._source = source or place
        self._text = _with_lf(text)
        self._appends = appends
        self._replacements = replacements

    @cached_property
    def before(self) -> str:
        if not os.path.isfile(self._source):  # opening a pipe would wait for ever
            return ""
        try:
            with open(self._source, "rb") as stream:
                return _with_lf(stream.read(_READ_LIMIT).decode("utf-8", "replace"))
        except OSError:
            return ""

    @cached_property
    def after(self) -> str:
        """As far as it can be told. It is empty for `rm` or `sed -i`."""
        if not self._replacements and not self._appends:
            return self._text
        text = self.before
        for replacement in self._replacements:
            text = replacement.apply(text)
        return text + self._text

    @cached_property
    def change(self) -> LineChange:
        return compare_lines(self.before.split("\n"), self.after.split("\n"))


def _with_lf(text: str) -> str:
    return text.replace("\r\n", "\n")
