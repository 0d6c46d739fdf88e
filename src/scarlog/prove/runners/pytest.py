"""pytest, which also runs unittest's tests."""

import re

from scarlog.prove.runners.interface import Invocation, PinnedTest, Workspace
from scarlog.prove.runners.junit_file import reported_cases


def recognises(test: PinnedTest) -> bool:
    return test.file.endswith(".py")


def invocation(test: PinnedTest, workspace: Workspace) -> Invocation:
    """The workspace's `PYTEST_ADDOPTS` asks for the report."""
    command = ["python", "-m", "pytest", f"./{node_id(test)}"]
    return Invocation(command, lambda _: reported_cases(test, workspace))


def node_id(test: PinnedTest) -> str:
    """The test as pytest spells it, with its class where the pin leaves that out."""
    bare_name, bracket, parameters = test.name.strip().partition("[")
    qualified = "::".join(re.split(r"::|#|\.| > ", bare_name.removesuffix("()")))
    if not qualified:
        return test.path
    declared = ["::".join(one.names) for one in test.declarations]
    if qualified not in declared:
        for other in declared:
            if other.endswith(f"::{qualified}"):
                qualified = other
                break
    return f"{test.path}::{qualified}{bracket}{parameters}"
