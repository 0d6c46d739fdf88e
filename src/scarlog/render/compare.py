"""An output beside what the file holds now."""

from typing import NamedTuple

from scarlog.base.digests import digest
from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import Unreadable
from scarlog.base.marked_blocks import MARKDOWN, Block, drop_block, find_block, put_block
from scarlog.base.text import lines_of
from scarlog.render.output import KEEP_AGENTS, Output
from scarlog.store.instructions.markdown import is_generated, locate_block, unclosed_fence
from scarlog.store.project import Project
from scarlog.vcs.snapshot import Snapshot


class Current(NamedTuple):
    """The state of an output's file. `owned` is our part of it, with LF line ends."""

    output: Output
    real: str
    file: Decoded | None
    block: Block | None
    owned: str | None
    is_copy: bool = False  # our part is the plain copy that `uninstall` left, word for word

    @property
    def stale(self) -> bool:
        return self.owned != self.output.text or self.is_copy

    @property
    def first_difference(self) -> int:
        old, new = lines_of(self.owned or ""), lines_of(self.output.text or "")
        same = next(
            (n for n, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]),
            len(old) - 1,
        )
        return max(same, 0) + 1 + (self.block.begin + 1 if self.block else 0)


def inspect(project: Project, output: Output, snapshot: Snapshot | None = None) -> Current:
    """Raises Unreadable where the file is not ours to write, or we cannot tell which part is."""
    snapshot = snapshot or project.snapshot
    real = snapshot.resolve(output.path)
    data = snapshot.peek(real)
    if data is None:
        return Current(output, real, None, None, None)
    file = decode(data, real)
    text = file.plain
    if output.markers is None:
        if not is_generated(text):
            if text and text == output.plain:
                return Current(output, real, file, None, text, is_copy=True)
            source = (
                f", and {output.source} would overwrite it"
                if output.source
                else ", and would be overwritten"
            )
            raise Unreadable(
                f"{output.path} is hand-written{source}",
                "rename one, or move its text into the sources",
            )
        return Current(output, real, file, None, text)
    lines = lines_of(text)
    if output.markers == MARKDOWN:
        block = project.cache.get("blocks", digest(text), lambda: locate_block(text))
    else:
        block = find_block(lines, output.markers)
    if block is None:
        return _plain_copy_as_block(output, real, file) or Current(output, real, file, None, None)
    return Current(output, real, file, block, block.text_in(lines))


def _plain_copy_as_block(output: Output, real: str, file: Decoded) -> Current | None:
    """The file with markers around the plain copy that it holds, so that the rules do not come to stand twice."""
    copy = output.plain
    position = f"\n{file.plain}".rfind(f"\n{copy}") if copy else -1
    if position < 0:
        return None
    begin = file.plain.count("\n", 0, position)
    end = begin + copy.count("\n")
    lines = lines_of(file.text)
    lines[begin:end] = [
        MARKDOWN.begin + file.newline,
        *lines[begin:end],
        MARKDOWN.end + file.newline,
    ]
    return Current(
        output, real, file._replace(text="".join(lines)), Block(begin, end + 1), copy, is_copy=True
    )


def updated(current: Current) -> bytes | None:
    """The file's new bytes, in its own encoding and line ends. None to delete it."""
    output, file, block = current.output, current.file, current.block
    style = file or Decoded()
    if output.stays_plain and output.plain:
        lines = lines_of(style.text)
        place = slice(block.begin, block.end + 1) if block else slice(None)
        lines[place] = [output.plain.replace("\n", style.newline)]
        return style.encode("".join(lines))
    if output.markers is None:
        return (
            None if output.text is None else style.encode(output.text.replace("\n", style.newline))
        )
    if output.text is None:
        rest = drop_block(style, block) if block else style.text
        return (
            None
            if rest is None or rest.replace("\r\n", "\n") == KEEP_AGENTS
            else style.encode(rest)
        )
    if output.preamble and not style.text.strip():
        file = style._replace(text=output.preamble.replace("\n", style.newline) + style.text)
    at = unclosed_fence(file.plain) if file and not block and output.markers == MARKDOWN else None
    text = put_block(file, output.markers, output.text, block, at)
    if output.markers == MARKDOWN:
        _refuse_lost_markers(Decoded(text).plain)
    return style.encode(text)


def _refuse_lost_markers(text: str) -> None:
    try:
        found = locate_block(text)
    except Unreadable:
        found = None
    if found is None:
        message = "the generated block would hold a scarlog marker or an unclosed code fence"
        raise Unreadable(message, "remove it from the area's prose or the template")
