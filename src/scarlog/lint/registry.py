"""The list of checks.

A check is a function from a `Run` to findings, and its docstring is its manual.
"""

import importlib
import os
import textwrap
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from scarlog.lint.run import Run
from scarlog.model.findings import Finding

CheckFunction = Callable[[Run], Iterable[Finding]]


class Check(NamedTuple):
    name: str
    severity: str  # for the manual: each finding carries its own
    function: CheckFunction
    reads_commits: bool  # it also runs under `--commit-msg`

    @property
    def manual(self) -> str:
        summary, _, rest = (self.function.__doc__ or "").partition("\n")
        return f"{summary}\n{textwrap.dedent(rest)}".strip()

    @property
    def summary(self) -> str:
        return self.manual.partition("\n")[0]


_registered: dict[str, Check] = {}


def check(
    name: str, severity: str, reads_commits: bool = False
) -> Callable[[CheckFunction], CheckFunction]:
    """Register a check. Its docstring ends in a `Bad:` and a `Good:` example, which a test runs.

    An example lists files, each below a `==> path <==` line. The path `commit message` makes
    it a commit, and `old -> new` is a file that was committed under one name and then renamed.
    """

    def register(function: CheckFunction) -> CheckFunction:
        _registered[name] = Check(name, severity, function, reads_commits)
        return function

    return register


@cache
def all_checks() -> dict[str, Check]:
    for name in os.listdir(os.path.join(os.path.dirname(__file__), "checks")):
        if name.endswith(".py") and not name.startswith(("_", ".")):
            module = name.removesuffix(".py")
            importlib.import_module(f"scarlog.lint.checks.{module}")
    return dict(sorted(_registered.items()))
