"""Comparing an output with what its file holds, and working out the file's new bytes."""

from typing import NamedTuple

from scarlog.base.digests import digest
from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import Unreadable
from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.marked_blocks import (
    HASH,
    MARKDOWN,
    Block,
    Markers,
    drop_block,
    find_block,
    put_block,
)
from scarlog.base.text import lines_of
from scarlog.render.frame import RENDERER, renderer_of
from scarlog.render.output import KEEP_AGENTS, Output
from scarlog.store.instructions.markdown import is_generated, locate_block, unclosed_fence
from scarlog.store.instructions.wording import in_layout_of, wording
from scarlog.store.project import Project
from scarlog.vcs.snapshot import Snapshot

_LINK_DEFINITION = LazyRegex(r"\[[^\]]+\]: \S")


class FileState(NamedTuple):
    """The state of an output's file."""

    output: Output
    real: str  # the path after links are followed
    file: Decoded | None = None
    block: Block | None = None
    owned: str | None = None  # our part of the file, with LF line ends
    is_copy: bool = False  # our part is the plain copy that `uninstall` left, word for word

    @property
    def renderer(self) -> int:
        """The number of the renderer that wrote our part."""
        if self.owned is None or self.is_copy or self.output.markers == HASH:
            return RENDERER
        return renderer_of(self.owned)

    @property
    def first_difference(self) -> int:
        """The number of the file's first line that differs, or else of the last one in our part."""
        old = lines_of(self.owned or "")
        new = lines_of(self.output.text or "")
        first_line = self.block.begin + 2 if self.block else 1
        for offset, (old_line, new_line) in enumerate(zip(old, new, strict=False)):
            if old_line != new_line:
                return first_line + offset
        return first_line + max(len(old) - 1, 0)


def is_stale(project: Project, current: FileState) -> bool:
    """Whether a render would write the file. What a formatter did makes no difference."""
    expected = current.output.text
    if current.is_copy:
        return True
    if current.owned == expected:
        return False
    if current.owned is None or expected is None or current.output.markers == HASH:
        return True
    if current.renderer != RENDERER:
        return True
    return wording_in(project, current, current.owned) != wording_in(project, current, expected)


def comparable(files: list[FileState]) -> list[FileState]:
    """The files that this renderer can judge.

    A file that is missing beside another renderer's output may be one that it does not write.
    """
    files = [current for current in files if not current.output.is_shared]
    if all(current.renderer == RENDERER for current in files):
        return files
    present = [current for current in files if current.owned is not None]
    return [current for current in present if current.renderer == RENDERER]


def wording_in(project: Project, current: FileState, text: str) -> str:
    """The wording that a text has in this file.

    mdformat moves link definitions out of a block, to the end of the file.
    """
    if current.block and current.file and "]:" in current.file.text:
        after_block = lines_of(current.file.plain)[current.block.end :]
        text += "\n" + "".join(filter(_LINK_DEFINITION.match, after_block))
    return project.cache.get("wording", digest(text), lambda: wording(text))


def inspect_output(project: Project, output: Output, snapshot: Snapshot | None = None) -> FileState:
    """Raises Unreadable where the file is not ours to write, or we cannot tell which part is."""
    snapshot = snapshot or project.snapshot
    real = snapshot.resolve(output.path)
    data = snapshot.peek(real)
    if data is None:
        return FileState(output, real)
    file = decode(data, real)
    if output.markers is None:
        return _inspect_whole_file(output, real, file)
    text = file.plain
    lines = lines_of(text)
    if output.markers == MARKDOWN:
        block = project.cache.get("blocks", digest(text), lambda: locate_block(text))
    else:
        block = find_block(lines, output.markers)
    if block is None:
        return _plain_copy_as_block(output, real, file) or FileState(output, real, file)
    return FileState(output, real, file, block, owned=block.text_in(lines))


def _inspect_whole_file(output: Output, real: str, file: Decoded) -> FileState:
    text = file.plain
    if is_generated(text):
        return FileState(output, real, file, owned=text)
    if output.plain and wording(text) == wording(output.plain):
        return FileState(output, real, file, owned=text, is_copy=True)
    if output.source:
        message = f"{output.path} is hand-written, and {output.source} would overwrite it"
    else:
        message = f"{output.path} is hand-written, and would be overwritten"
    raise Unreadable(message, "rename one, or move its text into the sources")


def _plain_copy_as_block(output: Output, real: str, file: Decoded) -> FileState | None:
    """The file with markers around its plain copy, so that the rules are not added twice."""
    copy = output.plain
    if not copy:
        return None
    position = f"\n{file.plain}".rfind(f"\n{copy}")  # it has to start a line
    if position < 0:
        return None
    begin = file.plain.count("\n", 0, position)
    end = begin + copy.count("\n")
    lines = lines_of(file.text)
    lines.insert(end, MARKDOWN.end + file.newline)
    lines.insert(begin, MARKDOWN.begin + file.newline)
    marked = file._replace(text="".join(lines))
    return FileState(output, real, marked, Block(begin, end + 1), owned=copy, is_copy=True)


def with_formatting_kept(current: FileState) -> FileState:
    """So that a new rule does not undo what a formatter did to the rest of the file."""
    output = current.output
    if not current.owned or not output.text or output.markers == HASH or current.is_copy:
        return current
    if current.renderer != RENDERER:
        return current
    return current._replace(output=output._replace(text=in_layout_of(current.owned, output.text)))


def updated_bytes(current: FileState) -> bytes | None:
    """The file's new bytes, in its own encoding and line ends. None to delete it."""
    file = current.file or Decoded()
    text = _updated_text(current, file)
    if text is None:
        return None
    return file.encode(text)


def _updated_text(current: FileState, file: Decoded) -> str | None:
    output = current.output
    if output.stays_plain and output.plain:
        return _with_plain_copy(file, current.block, output.plain)
    if output.markers is None:
        if output.text is None:
            return None
        return output.text.replace("\n", file.newline)
    if output.text is None:
        return _without_block(file, current.block, output.preamble)
    return _with_block(current, output.markers, output.text)


def _with_plain_copy(file: Decoded, block: Block | None, copy: str) -> str:
    copy = copy.replace("\n", file.newline)
    if block is None:
        return copy
    lines = lines_of(file.text)
    lines[block.begin : block.end + 1] = [copy]
    return "".join(lines)


def _without_block(file: Decoded, block: Block | None, preamble: str) -> str | None:
    """None if all that would be left is ours too."""
    rest = drop_block(file, block) if block else file.text
    if rest is None:
        return None
    plain = Decoded(rest).plain
    if plain.startswith(("@", "---")) and wording(plain) == wording(preamble or KEEP_AGENTS):
        return None
    return rest


def _with_block(current: FileState, markers: Markers, body: str) -> str:
    file = current.file
    preamble = current.output.preamble
    if preamble and not (file and file.text.strip()):
        blank = file or Decoded()
        file = blank._replace(text=preamble.replace("\n", blank.newline) + blank.text)
    if markers != MARKDOWN:
        return put_block(file, markers, body, current.block)
    # A new block goes above a code fence that is never closed, which would hide its markers.
    fence_line = None
    if file and not current.block:
        fence_line = unclosed_fence(file.plain)
    text = put_block(file, markers, body, current.block, fence_line)
    _refuse_lost_markers(Decoded(text).plain)
    return text


def _refuse_lost_markers(text: str) -> None:
    try:
        found = locate_block(text)
    except Unreadable:
        found = None
    if found is None:
        message = "the generated block would hold a scarlog marker or an unclosed code fence"
        raise Unreadable(message, "remove it from the area's prose or the template")
