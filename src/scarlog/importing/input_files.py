"""The files that an import reads: the one that was named, or those in a folder."""

import os
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.layout import YAML_ENDINGS, is_litter
from scarlog.base.system_text import as_git_path
from scarlog.store.instructions.foreign import ForeignFiles
from scarlog.store.instructions.names import classify
from scarlog.store.named_files import read_named_file
from scarlog.store.project import Project

IMPORTED_ENDINGS = (".md", ".markdown", ".txt", ".mdc", ".cursorrules", *YAML_ENDINGS)


class InputFile(NamedTuple):
    shown: str  # as the user knows it
    path: str | None  # from the root, if it is a file of this repository
    text: str
    named: bool  # False for one that was found in a folder


def input_files(project: Project, typed: str) -> list[InputFile]:
    """`typed` is in the system's spelling. A file with several names is read once."""
    files: dict[str, InputFile] = {}
    foreign = ForeignFiles(project.snapshot)
    has_skipped_foreign = False
    for place in _places(typed):
        name = project.repo.path_from_root(place)
        real = project.snapshot.find(name) if name else None
        is_named = place == typed
        if name and name in foreign and (classify(name) or not is_named):
            has_skipped_foreign = True
            continue
        is_outside = not name and os.path.isfile(place)
        # In a folder of the repository, the files that git ignores are passed over.
        if real or is_named or is_outside:
            file = InputFile(name or as_git_path(place), real, read_named_file(place), is_named)
            files.setdefault(real or place, file)
    if has_skipped_foreign and not files:
        raise ScarlogError(
            f"{as_git_path(typed)} holds only a dependency's text or a test's, not the team's",
            "if it is the team's, mark its folder `-linguist-vendored` in .gitattributes",
        )
    return list(files.values())


def _places(typed: str) -> list[str]:
    if not os.path.isdir(typed):
        return [typed]
    places = []
    for folder, _, names in os.walk(typed):
        for name in names:
            if name.endswith(IMPORTED_ENDINGS) and not is_litter(name):
                places.append(os.path.join(folder, name))
    return sorted(places)
