"""Merging generated Markdown rule by rule, in the order in which `render` would write it."""

from scarlog.base.encoding import Decoded
from scarlog.base.text import lines_of
from scarlog.merging.parts import LeftToGit, Versions, settle
from scarlog.merging.regions import Region, with_region
from scarlog.merging.sections import read_parts
from scarlog.merging.sources import find_sources
from scarlog.store.instructions.markdown import is_generated, locate_block


def settle_generated(files: Versions[Decoded], path: str) -> Versions[str]:
    spans = files.map(_generated_lines)
    if spans.ours is None or spans.theirs is None:
        raise LeftToGit("one side is hand-written")
    texts = Versions(*map(_text_of, files, spans))
    if texts.base in (texts.ours, texts.theirs) or texts.ours == texts.theirs:
        raise LeftToGit("the generated text has no two changes to bring together")

    sources = find_sources(files, path)
    lasting = {area.name for area, _ in sources.ours} & {area.name for area, _ in sources.theirs}
    regions: list[Region | None] = []
    for span, text, areas in zip(spans, texts, sources, strict=True):
        if span is None:
            regions.append(None)
            continue
        # The base of a merge with several bases is in no commit, and has what the sides have.
        parts = read_parts(text, areas or sources.ours + sources.theirs, lasting)
        regions.append(Region(span.start, span.stop, parts))
    settled = settle(Versions(*(region.parts if region else [] for region in regions)))
    return Versions(*map(with_region, files, regions, settled))


def _generated_lines(file: Decoded) -> range | None:
    """The whole file, or what is between our markers, without blank lines at either end."""
    lines = lines_of(file.plain)
    if is_generated(file.plain):
        span = range(len(lines))
    elif block := locate_block(file.plain):
        span = range(block.begin + 1, block.end)
    else:
        return None
    filled = [index for index in span if lines[index].strip()]
    return range(filled[0], filled[-1] + 1) if filled else span


def _text_of(file: Decoded, span: range | None) -> str:
    if span is None:
        return ""
    return "".join(Decoded(file.plain).whole_lines()[span.start : span.stop])
