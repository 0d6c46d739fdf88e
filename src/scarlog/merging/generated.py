"""Merging generated Markdown rule by rule, in the order in which `render` would write it."""

from scarlog.base.encoding import Decoded
from scarlog.base.marked_blocks import MARKDOWN
from scarlog.base.text import lines_of
from scarlog.merging.parts import LeftToGit, Versions, settle
from scarlog.merging.regions import Region, with_region
from scarlog.merging.sections import read_parts
from scarlog.merging.sources import find_sources
from scarlog.render.compare import FileState
from scarlog.render.hand_edits import RenderHistory
from scarlog.render.output import Output
from scarlog.store.instructions.markdown import is_generated, locate_block
from scarlog.store.project import Project, working_project
from scarlog.vcs.repo import open_repo


def settle_generated(files: Versions[Decoded], path: str) -> Versions[str]:
    spans = files.map(_generated_lines)
    if spans.ours is None or spans.theirs is None:
        raise LeftToGit("one side is hand-written")
    texts = Versions(*map(_text_of, files, spans))
    if texts.base in (texts.ours, texts.theirs) or texts.ours == texts.theirs:
        raise LeftToGit("the generated text has no two changes to bring together")

    project = working_project(open_repo())
    sources = find_sources(project, files, path)
    unscoped = sources.map(lambda areas: {area.name for area, _ in areas if area.unscoped})
    lasting = unscoped.ours & unscoped.theirs
    regions: list[Region | None] = []
    for span, text, areas in zip(spans, texts, sources, strict=True):
        if span is None:
            regions.append(None)
            continue
        # The base of a merge with several bases is in no commit, and has what the sides have.
        parts = read_parts(text, areas or sources.ours + sources.theirs, lasting)
        regions.append(Region(span.start, span.stop, parts))
    settled = settle(Versions(*(region.parts if region else [] for region in regions)))
    results = Versions(*map(with_region, files, regions, settled))
    if settled.ours == settled.theirs:
        _remember_as_rendered(project, path, files, Decoded(results.ours))
    return results


def _remember_as_rendered(
    project: Project, path: str, files: Versions[Decoded], merged: Decoded
) -> None:
    """`git stash pop` leaves text that no commit and no render holds, as a hand edit does.

    The next render would refuse to replace it. A side's own hand edit has to stay one.
    """
    markers = None if is_generated(merged.plain) else MARKDOWN

    def state_of(file: Decoded) -> FileState:
        owned = _text_of(file, _owned_lines(file))
        return FileState(Output(path, "", markers=markers), path, owned=owned)

    history = RenderHistory(project)
    if history.is_hand_edit(state_of(files.theirs)) or history.doubtful_lines(state_of(files.ours)):
        return
    output = Output(path, state_of(merged).owned, markers=markers)
    history.remember([FileState(output, path)])


def _owned_lines(file: Decoded) -> range | None:
    """The whole file, or what is between our markers."""
    if is_generated(file.plain):
        return range(len(lines_of(file.plain)))
    if block := locate_block(file.plain):
        return range(block.begin + 1, block.end)
    return None


def _generated_lines(file: Decoded) -> range | None:
    """Our lines, without the blank ones at either end."""
    span = _owned_lines(file)
    if span is None:
        return None
    lines = lines_of(file.plain)
    filled = [index for index in span if lines[index].strip()]
    return range(filled[0], filled[-1] + 1) if filled else span


def _text_of(file: Decoded, span: range | None) -> str:
    if span is None:
        return ""
    return "".join(Decoded(file.plain).whole_lines()[span.start : span.stop])
