"""The places that people type into a record: spelt from the root, so that a file's records can be found."""

import os
import posixpath

from scarlog.base.system_text import to_system
from scarlog.base.text import did_you_mean
from scarlog.matching.cited_paths import FILE_ENDING
from scarlog.matching.field_text import file_of, places_in
from scarlog.vcs.snapshot import Snapshot


def from_the_root(snapshot: Snapshot, text: str) -> str:
    """A `where` or a pin, with each path that is absolute, or is meant from the current folder, rewritten."""
    return ", ".join(_rooted(snapshot, place) for place in places_in([text]))


def _rooted(snapshot: Snapshot, place: str) -> str:
    file = file_of(place)
    start = place.replace("\\", "/").find(file)
    if not file or "\0" in file or _exists(snapshot, file):
        return place
    path = snapshot.repo.inside(to_system(file))
    if not path or not (os.path.isabs(file) or _exists(snapshot, path)):
        return place
    return path + place[start + len(file) :]


def _exists(snapshot: Snapshot, path: str) -> bool:
    return path in snapshot or snapshot.is_folder(path.rstrip("/"))


def unknown_files(snapshot: Snapshot, files: list[str]) -> list[str]:
    """A note on each that looks like a file's path, and is none: not now, and not before the fix."""
    notes = []
    for file in files:
        is_path = FILE_ENDING.search(file) and " " not in file and "://" not in file
        if (
            is_path
            and not snapshot.find(file)
            and snapshot.repo.ask("cat-file", "-e", f"HEAD:{file}") is None
        ):
            folder, name = posixpath.split(file)
            near = [path for path in snapshot.paths if path.endswith(f"/{name}")][:1]
            remedy = (
                f"did you mean `{near[0]}`?"
                if near
                else did_you_mean(file, snapshot.under(folder)[:2000], "")
            )
            notes.append(
                f"there is no file `{file}`, so opening a file will not bring this up. {remedy}".rstrip()
            )
    return notes
