"""Jest."""

from scarlog.prove.runners import jest_like, node_package
from scarlog.prove.runners.interface import Invocation, PinnedTest, Workspace


def recognises(test: PinnedTest) -> bool:
    return node_package.runner_name(test) == "jest"


def invocation(test: PinnedTest, workspace: Workspace) -> Invocation:
    options = ["--json", "--coverage=false", "--watchman=false"]
    options.append(f"--cacheDirectory={workspace.cache}/jest")
    if test.path == test.file:
        options.append("--runTestsByPath")  # or else `[id].test.js` is read as a regex
    return jest_like.invocation("jest", options, test, workspace)
