"""Rewriting git's three versions of a file, so that its line merge meets only real conflicts."""

import os

from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_limited, write_atomic
from scarlog.base.layout import INSTRUCTION_LIMIT, PREFIXES, YAML_ENDINGS, Layout
from scarlog.base.system_text import to_system
from scarlog.merging.areas import settle_area
from scarlog.merging.baselines import settle_baseline
from scarlog.merging.generated import settle_generated
from scarlog.merging.parts import LeftToGit, Versions


def premerge(places: Versions[str], path: str) -> None:
    """`places` are the temporary files. What cannot be read or understood is left as it is."""
    places = places.map(lambda place: os.path.abspath(to_system(place)))
    try:
        files = places.map(lambda place: decode(read_limited(place, INSTRUCTION_LIMIT), path))
        texts = _settle(files, path)
    except (LeftToGit, ScarlogError):
        return
    # The base comes last. A new base beside an old side would make that side undo the other.
    for place, file, text in reversed(list(zip(places, files, texts, strict=True))):
        write_atomic(place, file.encode(text), durable=False)


def _settle(files: Versions[Decoded], path: str) -> Versions[str]:
    if path in [Layout(prefix).baseline for prefix in PREFIXES]:
        return settle_baseline(files)
    if path.endswith(YAML_ENDINGS):
        return settle_area(files)
    return settle_generated(files, path)
