"""Vitest."""

from scarlog.prove.runners import jest_like, node_package
from scarlog.prove.runners.interface import Invocation, PinnedTest, Workspace


def recognises(test: PinnedTest) -> bool:
    return node_package.runner_name(test) == "vitest"


def invocation(test: PinnedTest, workspace: Workspace) -> Invocation:
    options = ["run", "--reporter=default", "--reporter=json", "--coverage.enabled=false"]
    return jest_like.invocation("vitest", options, test, workspace)
