from collections.abc import Iterator

from scarlog.base.errors import Unreadable
from scarlog.base.layout import RECORD_LIMIT
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.model.findings import WARNING, Finding
from scarlog.store.library_digests import is_as_pinned
from scarlog.store.project import Project


@check("library-edited", WARNING)
def library_edited(run: Run) -> Iterator[Finding]:
    """A file of the pinned library that differs from what `library sync` wrote.

    No other project gets the change, and the next sync stops at it. What a formatter changes is
    no edit.

    Bad:
        ==> lint/scarlog.yaml <==
        library: {source: ../team-lessons}
        ==> rules/library/library.lock <==
        files: {time.md: 4ea827582d6d7dc5d3082efa681e2c97}
        ==> rules/library/time.md <==
        Clocks change twice a year, except here.

    Good:
        ==> lint/scarlog.yaml <==
        library: {source: ../team-lessons}
        ==> rules/library/library.lock <==
        files: {time.md: 4ea827582d6d7dc5d3082efa681e2c97}
        ==> rules/library/time.md <==
        Clocks change twice a year.
    """
    project = run.project
    for name, pinned in project.pinned.items():
        path = f"{project.layout.library}/{name}"
        try:
            edited = path in project.snapshot and not _is_as_pinned(project, path, pinned)
        except Unreadable:
            edited = True
        if edited:
            message = "this copy from the library was edited after the last sync"
            remedy = (
                "make the change in the library, "
                "then run `scarlog library sync --force`, which keeps a backup"
            )
            yield Finding("library-edited", path, 1, message, remedy, WARNING, key=path)


def _is_as_pinned(project: Project, path: str, pinned: str) -> bool:
    key = path, project.snapshot.content_id(path, RECORD_LIMIT), pinned
    return project.cache.get(
        "library-digests",
        key,
        lambda: is_as_pinned(path, project.snapshot.text(path, RECORD_LIMIT), pinned),
    )
