"""The public Python interface. No other module of scarlog is public, and any of them may change."""

import os
from typing import NamedTuple

from scarlog.core.errors import ScarlogError
from scarlog.vcs.repo import open_repo

__all__ = ["Finding", "Place", "ScarlogError", "check", "render"]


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


def check(root: str | os.PathLike[str]) -> list[Finding]:
    """The findings in the work tree of the repository that holds `root`. Raises ScarlogError if it cannot run."""
    from scarlog.lint.context import Run
    from scarlog.lint.engine import judge
    from scarlog.vcs.change import uncommitted

    return [
        Finding(f.check, f.severity, f.path, f.line, f.message, f.help, tuple(Place(*p[:2]) for p in f.related))
        for f in judge(Run(uncommitted(open_repo(root)))).findings
    ]


def render(root: str | os.PathLike[str]) -> list[str]:
    """Write every generated file, and return the paths that changed. Raises ScarlogError if it refuses."""
    from scarlog.app import rendering

    done = rendering.render(open_repo(root))
    return sorted(done.written + done.removed)
