"""The public Python interface. No other module of scarlog is public, and any of them may change."""

import os
import warnings
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.vcs.repo import open_repo

__all__ = ["Finding", "Hit", "Place", "ScarlogError", "check", "render", "search"]


class Place(NamedTuple):
    path: str
    line: int


class Finding(NamedTuple):
    """The same fields as in `scarlog check --format json`."""

    check: str
    severity: str
    path: str
    line: int
    message: str
    help: str
    related: tuple[Place, ...]


class Hit(NamedTuple):
    """The same fields as in `scarlog search --format json`. A capture has no path."""

    id: str
    kind: str
    path: str
    score: float
    title: str
    relations: dict[str, list[str]]


def check(root: str | os.PathLike[str]) -> list[Finding]:
    """The findings in the work tree of the repository that holds `root`. Raises ScarlogError if it cannot run."""
    from scarlog.lint.engine import judge
    from scarlog.lint.run import Run
    from scarlog.vcs.change import uncommitted

    return [
        Finding(
            f.check,
            f.severity,
            f.path,
            f.line,
            f.message,
            f.help,
            tuple(Place(*p[:2]) for p in f.related),
        )
        for f in judge(Run(uncommitted(open_repo(root)))).findings
    ]


def render(root: str | os.PathLike[str]) -> list[str]:
    """Write every generated file, and return the paths that changed. Raises ScarlogError if it refuses."""
    from scarlog.render import rendering

    done = rendering.render(open_repo(root))
    for backup in done.backups:
        warnings.warn(backup.text, stacklevel=2)
    return sorted(done.written + done.removed)


def search(
    root: str | os.PathLike[str], query: str, limit: int = 10, semantic: bool = False
) -> list[Hit]:
    """The records that best match some words or an error, the best first. Raises ScarlogError if it cannot run."""
    from scarlog.search import searching

    hits = searching.search(
        [open_repo(root)], searching.Question(query, max(limit, 0), semantic)
    ).hits
    return [
        Hit(h.record.id, h.record.kind, h.record.path, h.score, h.record.title, h.relations)
        for h in hits
    ]
