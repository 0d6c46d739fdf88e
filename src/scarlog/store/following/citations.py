"""Following a path that a text or a record cites."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from scarlog.base.layout import folders_above
from scarlog.credentials.files import is_secret_file
from scarlog.model.findings import WHOLE_FILE, Finding, Rename
from scarlog.store.project import Project

_NEEDS_QUOTING = r"[\s`()<>]"  # in a link, a command or a sentence


def relative_path(path: str, folder: str) -> str:
    return posixpath.relpath(f"/{path}", f"/{folder}")


def followed_citation(project: Project, folder: str, cited: str) -> str | None:
    """The new path, spelt from the same folder as the old one. The text stands in `folder`."""
    for base in [*reversed(folders_above(f"{folder}/x" if folder else "x")), ""]:
        old = posixpath.normpath(posixpath.join(base, cited))
        if old.startswith("..") or not project.moves.has_left(old):
            continue
        if home := project.moves.home_of(old):
            return None if re.search(_NEEDS_QUOTING, home) else relative_path(home, base)
    return None


def with_files_followed(
    project: Project, faults: list[Finding], files: Mapping[tuple[str, int], str]
) -> Iterator[Finding]:
    """The faults, with a repair where a record names a file that has moved.

    `files` holds the file that each record names, by the record's path and line.
    """
    for fault in faults:
        typed = files.get((fault.path, fault.line), "")
        old = posixpath.normpath(typed)
        home = project.moves.home_of(old) if typed and project.moves.has_left(old) else None
        if not home or is_secret_file(home):
            yield fault
            continue
        edit = Rename(fault.path, WHOLE_FILE, typed, home, value=typed)
        yield fault.repaired_by(f"the file has moved: write `{home}`", edit)
