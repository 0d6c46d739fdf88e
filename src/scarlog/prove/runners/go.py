"""`go test`, with subtests and testify's suites."""

import os
import re

from scarlog.prove.environment.caches import is_writable
from scarlog.prove.reports import go_json
from scarlog.prove.reports.cases import Case
from scarlog.prove.runners.interface import Finished, Invocation, PinnedTest, Workspace
from scarlog.prove.runners.titles import escaped, title_parts


def recognises(test: PinnedTest) -> bool:
    return test.file.endswith("_test.go")


def invocation(test: PinnedTest, workspace: Workspace) -> Invocation:
    # `-count=1` keeps Go from repeating a cached result. A complaint of vet would stop the test.
    command = ["go", "test", "-json", "-count=1", "-vet=off", "-timeout=0"]
    names = _names(test)
    if test.path == test.file:
        folder = test.folders[0]
        command += [f"-run={_pattern(names)}", "."]
    else:
        folder = test.path
        command.append("./...")

    def read_cases(finished: Finished) -> list[Case]:
        cases = go_json.read_cases(finished.output)
        if test.path != test.file:
            return cases
        wanted = tuple(f"{name}/" for name in names)
        # A subtest comes before its parent, which fails with it and has no message of its own.
        return [case for case in reversed(cases) if f"{case.name}/".startswith(wanted)]

    env = _writable_cache(workspace, folder)
    return Invocation(command, read_cases, folder, env, readable=go_json.as_text)


def _names(test: PinnedTest) -> list[str]:
    """As Go reports them, such as `TestTotal/no_items`."""
    if test.name:
        given = ["/".join(title_parts(test.name)).replace(" ", "_")]
    else:
        given = [one.names[-1] for one in test.declarations if one.names[-1] != "TestMain"]
    names = []
    for name in given:
        parents = _suite_starters(test, method=name.partition("/")[0])
        names += [f"{parent}/{name}" for parent in parents] or [name]
    return names


def _suite_starters(test: PinnedTest, method: str) -> list[str]:
    """A suite's method runs as a subtest of each test that names the suite's type."""
    source = test.read(test.file)
    receiver = re.search(rf"(?m)^func \([^)]*?(\w+)\) {re.escape(method)}\(", source)
    if not receiver or re.search(rf"(?m)^func {re.escape(method)}\(", source):
        return []
    lines = source.split("\n")
    starters = []
    for one in test.declarations:
        text = "\n".join(lines[one.line - 1 : one.last_line])
        if text.startswith("func Test") and re.search(rf"\b{receiver[1]}\b", text):
            starters.append(one.names[-1])
    return starters


def _pattern(names: list[str]) -> str:
    """Go cuts the pattern at each slash, and matches one part with each level."""
    if len(names) == 1:
        return "/".join(f"^{escaped(part)}$" for part in names[0].split("/"))
    return f"^({'|'.join(escaped(name.partition('/')[0]) for name in names)})$"


def _writable_cache(workspace: Workspace, folder: str) -> dict[str, str]:
    if is_writable(workspace.ask(folder, "go", "env", "GOCACHE").strip()):
        return {}
    return {"GOCACHE": os.path.join(workspace.cache, "go")}
