"""The instruction files that `claudeMdExcludes` keeps Claude Code from loading."""

import os

from scarlog.base.errors import Unreadable
from scarlog.base.system_text import as_git_path
from scarlog.matching.globs import Pattern, expand_braces
from scarlog.store.foreign_json import read_json
from scarlog.vcs.snapshot import Snapshot

SETTINGS_FILES = (".claude/settings.json", ".claude/settings.local.json")


class Exclusions:
    """The client tries each pattern on a file's absolute path, and minds its case."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._patterns = []
        for path in SETTINGS_FILES:
            for text in _listed_in(snapshot, path):
                self._patterns += [_pattern(glob) for glob in expand_braces(text)]

    def __contains__(self, path: str) -> bool:
        if not self._patterns:
            return False
        absolute = as_git_path(self._snapshot.repo.on_disk(path).replace(os.sep, "/"))
        names = absolute.lstrip("/").split("/")
        return any(pattern.matches(names, is_folder=False) for pattern in self._patterns)


def _pattern(glob: str) -> Pattern:
    """`Pattern` would take `a/**` for the folder, and match a bare name at any depth."""
    if glob.endswith("**"):
        glob += "/*"
    return Pattern("/" + glob.lstrip("/"), ignore_case=False)


def _listed_in(snapshot: Snapshot, path: str) -> list[str]:
    """Nothing, where the client could not read the settings either."""
    real = snapshot.find(path)
    try:
        settings = read_json(snapshot.text(real)) if real else None
    except Unreadable:
        return []
    listed = settings.get("claudeMdExcludes") if isinstance(settings, dict) else None
    if not isinstance(listed, list):
        return []
    return [text for text in listed if isinstance(text, str) and _is_absolute(text)]


def _is_absolute(glob: str) -> bool:
    return glob.startswith(("/", "**", "{")) or glob[1:2] == ":"
