"""Which layout a repository uses, or should use."""

import os
import re

from scarlog.base.errors import Unreadable
from scarlog.base.layout import (
    FOLDERS,
    NESTED,
    RECORD_LIMIT,
    SETTINGS_PATHS,
    YAML_ENDINGS,
    Layout,
    layout_with_settings,
)
from scarlog.base.lazy_regex import LazyRegex
from scarlog.matching.waivers import waived_lines
from scarlog.vcs.snapshot import Snapshot

# By folder: keys that mark a file as a record of ours.
_OUR_KEYS = {
    "defects": re.compile(r"(?im)^\W*(?:found.by|blast.radius|pinned.by)\W?:"),
    "rules": re.compile(r"(?im)(?:^\W*|[{,]\W*)(?:never|because)\W?:|^title:.*\npaths:"),
}
_LIBRARY_RULE = LazyRegex(r"(?m)^ *- +\{? *use:")
_TOP_LEVEL_KEY = LazyRegex(r"(?m)^(\w[\w -]*):")
_ONLY_AREA_KEYS = {"title", "paths", "reviewer"}
_PLACEHOLDER_FILES = (".gitkeep", ".keep", "defects/.gitignore")
_MOST_FILES_SAMPLED = 50


def find_layout(snapshot: Snapshot) -> Layout:
    """The layout in use.

    Before `init` it is the one that `init` would choose, so another tool's `rules/` is never read.
    """
    for path in SETTINGS_PATHS:
        if path in snapshot:
            return layout_with_settings(path)
    if snapshot.is_folder(NESTED.rstrip("/")):
        return Layout(NESTED)
    ours = folders_with_records(snapshot)
    taken = taken_names(snapshot)
    if not taken:
        return Layout()
    # Records that are in place already stay there: `lint/` and `hooks/` can be shared.
    if ours and "defects" not in taken and "rules" not in taken:
        return Layout()
    return Layout(NESTED)


def folders_with_records(snapshot: Snapshot) -> list[str]:
    """Those of the top-level `defects` and `rules` that hold scarlog's records."""
    return [folder for folder in _OUR_KEYS if _holds_records(snapshot, folder)]


def taken_names(snapshot: Snapshot) -> list[str]:
    """Those of our four top-level names that hold something else, or that git would ignore."""
    ours = folders_with_records(snapshot)
    ignored = snapshot.repo.ignored([f"{name}/scarlog.yaml" for name in FOLDERS])
    taken = []
    for name in FOLDERS:
        if name in ours:
            continue
        if f"{name}/scarlog.yaml" in ignored or _occupied(snapshot, name):
            taken.append(name)
    return taken


def has_our_keys(folder: str, text: str) -> bool:
    """Whether the text looks like a record that belongs in `defects` or in `rules`."""
    return bool(_OUR_KEYS[folder].search(text))


def looks_like_area(text: str) -> bool:
    """For a sub-folder of `rules/`, where another tool may keep its YAML too."""
    if has_our_keys("rules", text) or _LIBRARY_RULE.search(text):
        return True
    keys = {key.lower() for key in _TOP_LEVEL_KEY.findall(text)}
    return bool(keys & _ONLY_AREA_KEYS) and keys <= {*_ONLY_AREA_KEYS, "rules", "version"}


def is_set_aside(text: str) -> bool:
    """Whether a waiver of `unused-source` says that the file is meant not to be read."""
    return bool(waived_lines(text.split("\n"), ("unused-source",)))


def _occupied(snapshot: Snapshot, name: str) -> bool:
    others = [path for path in snapshot.under(name) if not path.endswith(_PLACEHOLDER_FILES)]
    place = snapshot.repo.on_disk(name)
    return bool(others) or name in snapshot or os.path.islink(place) or os.path.isfile(place)


def _holds_records(snapshot: Snapshot, folder: str) -> bool:
    paths = snapshot.under(folder)
    records = [path for path in paths if path.endswith(YAML_ENDINGS)]
    if folder == "defects" and records and len(records) == len(paths):
        return True
    if records == ["rules/facts.yaml"]:
        return True
    for path in records[:_MOST_FILES_SAMPLED]:
        try:
            if has_our_keys(folder, snapshot.searchable_text(path, RECORD_LIMIT)):
                return True
        except Unreadable:
            continue
    return False
