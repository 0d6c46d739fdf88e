"""What Jest and Vitest share: how they are found, their filter, and their report."""

import os
import shutil

from scarlog.base.errors import ScarlogError
from scarlog.prove.reports import jest_json
from scarlog.prove.reports.cases import Case
from scarlog.prove.runners import node_package
from scarlog.prove.runners.interface import Invocation, PinnedTest, Workspace
from scarlog.prove.runners.junit_file import cases_of
from scarlog.prove.runners.titles import escaped, own_title

_SETTINGS_OPTIONS = ("--config", "-c", "--env", "--environment")


def invocation(
    runner: str, options: list[str], test: PinnedTest, workspace: Workspace
) -> Invocation:
    folder = node_package.home_of(test, runner)
    script = node_package.script_words(test, folder, runner)
    command = [_program(runner, test, workspace), *options, f"--outputFile={workspace.report}"]
    command += node_package.options_in(script, _SETTINGS_OPTIONS)
    if test.name:
        command.append(f"--testNamePattern={_pattern(test)}")
    # Outside CI, both write a snapshot that is missing, and pass.
    env = {**node_package.variables_in(script), "CI": "true"}
    if "--experimental-vm-modules" in script:  # as in `node --experimental-vm-modules .../jest.js`
        inherited = (workspace.env | env).get("NODE_OPTIONS", "")
        env["NODE_OPTIONS"] = f"{inherited} --experimental-vm-modules"
    return Invocation(
        [*command, node_package.path_from(folder, test)],
        lambda _: _cases(test, workspace),
        folder,
        env,
        node_package.build_command(test, folder),
        has_stray_errors=True,
    )


def _pattern(test: PinnedTest) -> str:
    """It is matched with the titles of a test's groups and its own, all joined."""
    title = own_title(test)
    is_group = any(one.is_group and one.names[-1] == title for one in test.declarations)
    words = r"\s+".join(map(escaped, title.split()))
    return rf"(^|\s){words}" + (r"\s" if is_group else r"\s*$")


def _program(runner: str, test: PinnedTest, workspace: Workspace) -> str:
    """Not through `npx`, which would download a package that is not installed."""
    folders = [workspace.on_disk(folder, "node_modules", ".bin") for folder in test.folders]
    if program := shutil.which(runner, path=os.pathsep.join([*folders, workspace.env["PATH"]])):
        return program
    raise ScarlogError(f"`{runner}` is not installed", "install the project's packages")


def _cases(test: PinnedTest, workspace: Workspace) -> list[Case]:
    """The path is only a filter to the runner, so it may have run other files too."""
    if not os.path.exists(workspace.report):
        return []
    cases = jest_json.read_cases(workspace.report, workspace.root)
    return cases_of(test, [case for case in cases if f"{case.file}/".startswith(f"{test.path}/")])
