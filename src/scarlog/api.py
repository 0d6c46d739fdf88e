"""The public Python interface. No other module of scarlog is public, and any of them may change."""

import os
import warnings
from typing import NamedTuple

from scarlog.base.cache import caching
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
    """The findings in the work tree that holds `root`. Raises ScarlogError if it cannot run."""
    from scarlog.lint.checking import check_work_tree

    with caching():
        report = check_work_tree(open_repo(root))
    return [
        Finding(
            check=finding.check,
            severity=finding.severity,
            path=finding.path,
            line=finding.line,
            message=finding.message,
            help=finding.help,
            related=tuple(Place(place.path, place.line) for place in finding.related),
        )
        for finding in report.findings
    ]


def render(root: str | os.PathLike[str]) -> list[str]:
    """Write every generated file, and return the paths that changed.

    Raises ScarlogError if it refuses.
    """
    from scarlog.render import rendering

    with caching():
        done = rendering.render(open_repo(root))
    for backup in done.backups:
        warnings.warn(backup.text, stacklevel=2)
    for text in done.notes:
        warnings.warn(text, stacklevel=2)
    return sorted(done.written + done.removed)


def search(
    root: str | os.PathLike[str], query: str, limit: int = 10, semantic: bool = False
) -> list[Hit]:
    """The records that best match some words or an error, the best first.

    Raises ScarlogError if it cannot run.
    """
    from scarlog.search import searching

    question = searching.Question(query, max(limit, 0), semantic)
    with caching():
        answer = searching.search([open_repo(root)], question)
    return [
        Hit(
            id=hit.record.id,
            kind=hit.record.kind,
            path=hit.record.path,
            score=hit.score,
            title=hit.record.title,
            relations=hit.relations,
        )
        for hit in answer.hits
    ]
