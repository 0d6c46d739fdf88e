"""Whether a whole file is ours to write."""

import re

from scarlog.base.encoding import decode
from scarlog.base.errors import Unreadable
from scarlog.base.layout import folders_above
from scarlog.store.instructions.markdown import is_generated
from scarlog.store.project import Project

_NAME_IN_FRONTMATTER = r"---\n(?:(?!---).*\n)*?name: *[\"']?(?P<name>[\w-]+)"


def real_or_given(project: Project, path: str) -> str:
    """The path with its links followed. It need not exist."""
    try:
        return project.snapshot.resolve(path)
    except Unreadable:  # writing it is refused later, with the reason
        return path


def text_at(project: Project, path: str) -> str | None:
    """None if there is no such file.

    A file that cannot be read or written counts as empty, and so as someone else's.
    """
    try:
        data = project.snapshot.peek(project.snapshot.resolve(path))
        return None if data is None else decode(data, path).plain
    except Unreadable:
        return ""


def is_free(project: Project, path: str) -> bool:
    """Whether the file is ours, or is absent and has no file in the place of one of its folders."""
    text = text_at(project, path)
    if text is None:
        return not any(project.snapshot.find(folder) for folder in folders_above(path))
    return is_generated(text)


def hand_written_names(project: Project, paths: list[str]) -> set[str]:
    """The `name` of each of these skills or agents that is not ours."""
    names = set()
    for path in paths:
        text = text_at(project, path) or ""
        if not is_generated(text) and (match := re.match(_NAME_IN_FRONTMATTER, text)):
            names.add(match["name"])
    return names
