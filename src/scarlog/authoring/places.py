"""The paths that people type into a record.

They are stored relative to the root, so that a file's records can be found.
"""

import os
import posixpath

from scarlog.base.system_text import to_system
from scarlog.base.text import did_you_mean
from scarlog.matching.cited_paths import FILE_ENDING
from scarlog.matching.field_text import file_of, places_in
from scarlog.vcs.snapshot import Snapshot

_MOST_PATHS_COMPARED = 2000  # for "did you mean"


def from_the_root(snapshot: Snapshot, text: str) -> str:
    """A `where` or a pin, with absolute paths and those from the current folder rewritten."""
    return ", ".join(_rooted(snapshot, place) for place in places_in([text]))


def _rooted(snapshot: Snapshot, place: str) -> str:
    file = file_of(place)
    if not file or "\0" in file or _exists(snapshot, file):
        return place
    path = snapshot.repo.path_from_root(to_system(file))
    if not path or not (os.path.isabs(file) or _exists(snapshot, path)):
        return place
    end_of_file = place.replace("\\", "/").find(file) + len(file)
    return path + place[end_of_file:]


def _exists(snapshot: Snapshot, path: str) -> bool:
    return path in snapshot or snapshot.is_folder(path.rstrip("/"))


def unknown_files(snapshot: Snapshot, files: list[str]) -> list[str]:
    """A note on each path that names no file, either in the snapshot or before the fix."""
    notes = []
    for file in filter(_looks_like_a_path, files):
        is_known = snapshot.find(file) or snapshot.is_in_submodule(file)
        if not is_known and not _is_in_head(snapshot, file):
            problem = f"there is no file `{file}`, so opening a file will not bring this up."
            notes.append(f"{problem} {_suggestion(snapshot, file)}".rstrip())
    return notes


def _looks_like_a_path(text: str) -> bool:
    return bool(FILE_ENDING.search(text)) and " " not in text and "://" not in text


def _is_in_head(snapshot: Snapshot, file: str) -> bool:
    return snapshot.repo.try_git("cat-file", "-e", f"HEAD:{file}") is not None


def _suggestion(snapshot: Snapshot, file: str) -> str:
    """A file of that name in another folder, or else one with a similar name in its folder."""
    folder, name = posixpath.split(file)
    for path in snapshot.paths:
        if path.endswith(f"/{name}"):
            return f"did you mean `{path}`?"
    return did_you_mean(file, snapshot.under(folder)[:_MOST_PATHS_COMPARED], "")
