"""Whether a whole file is ours to write."""

from scarlog.base.encoding import decode
from scarlog.base.errors import Unreadable
from scarlog.base.layout import folders_above
from scarlog.store.instructions.markdown import is_generated
from scarlog.store.project import Project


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
