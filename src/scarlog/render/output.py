"""One generated file or block."""

from typing import NamedTuple

from scarlog.base.marked_blocks import HASH, Markers
from scarlog.render.plain import plain_copy

IMPORT_OF_AGENTS = "@AGENTS.md\n"
# A new CLAUDE.md would switch AGENTS.md off.
KEEP_AGENTS = (
    "@AGENTS.md\n\n"
    "<!-- Claude Code reads AGENTS.md unasked only while there is no CLAUDE.md. -->\n\n"
    "<!-- markdownlint-disable-file first-line-heading -->\n"
)


class Output(NamedTuple):
    """A whole file, or with `markers` a block in one. With no `text`, it should not exist."""

    path: str
    text: str | None
    source: str = ""
    markers: Markers | None = None
    preamble: str = ""  # written once, above the block, when the file is new or empty
    former: str = ""  # with no `text`: what it held while it was generated
    stays_plain: bool = False  # with no `text`: a plain copy of `former` takes its place
    copies: tuple[str, ...] = ()  # the files that another tool makes from this one
    is_shared: bool = False  # another tool writes the same text here, and may delete it
    may_wait: bool = False  # where it is read-only, the others are written without it

    @property
    def plain(self) -> str:
        """The copy that `uninstall` leaves. Only Markdown has one."""
        if self.markers == HASH:
            return ""
        return plain_copy(self.text or self.former)

    def as_removal(self) -> "Output":
        return self._replace(text=None, former=self.text or "")
