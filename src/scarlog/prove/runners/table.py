"""Every runner that needs no setting, and the choice among them."""

from scarlog.base.errors import ScarlogError
from scarlog.prove.runners import cargo, go, gradle, jest, maven, node, pytest, vitest
from scarlog.prove.runners.interface import PinnedTest, Runner

# The first that recognises a test runs it.
RUNNERS: dict[str, Runner] = {
    "pytest": pytest,
    "node --test": node,
    "Vitest": vitest,
    "Jest": jest,
    "Go": go,
    "cargo": cargo,
    "Maven": maven,
    "Gradle": gradle,
}


def runner_for(test: PinnedTest) -> Runner:
    if not test.file:
        message = "no test was collected: the test's file does not exist"
        raise ScarlogError(message, "correct `pinned_by`")
    for runner in RUNNERS.values():
        if runner.recognises(test):
            return runner
    remedy = "set `prove.command` in the settings, such as `npx mocha {file} -g {pattern}`"
    raise ScarlogError(f"it is not known how to run {test.file}", remedy)
