"""Node's own runner, `node --test`."""

from scarlog.prove.runners import node_package
from scarlog.prove.runners.interface import Invocation, PinnedTest, Workspace
from scarlog.prove.runners.junit_file import reported_cases
from scarlog.prove.runners.titles import own_title, pattern_for, title_parts

_LOADING_OPTIONS = ("--import", "--require", "-r", "--loader", "--experimental-loader")
_LANGUAGE_FLAGS = (
    "--experimental-strip-types",
    "--experimental-transform-types",
    "--experimental-test-module-mocks",
    "--experimental-vm-modules",
)


def recognises(test: PinnedTest) -> bool:
    return node_package.runner_name(test) == "node"


def invocation(test: PinnedTest, workspace: Workspace) -> Invocation:
    folder = node_package.home_of(test, "--test")
    script = node_package.script_words(test, folder, "--test")
    command = ["tsx" if "tsx" in script[:1] else "node"]
    command += node_package.options_in(script, _LOADING_OPTIONS)
    command += [word for word in script if word in _LANGUAGE_FLAGS]
    command += ["--test", *report_options(workspace.report)]
    if test.name:
        command.append(f"--test-name-pattern=^({pattern_for(titles(test))})$")
    return Invocation(
        [*command, node_package.path_from(folder, test)],
        lambda _: reported_cases(test, workspace),
        folder,
        node_package.variables_in(script),
        node_package.build_command(test, folder),
        has_stray_errors=True,
    )


def report_options(report: str) -> list[str]:
    return [
        "--test-reporter=spec",
        "--test-reporter-destination=stdout",
        "--test-reporter=junit",
        f"--test-reporter-destination={report}",
    ]


def titles(test: PinnedTest) -> list[str]:
    """The titles of a test's parents, and its own.

    Node matches a test's own title without those of its groups, and runs a subtest only within its
    parent.
    """
    declared = [one.names[-1] for one in test.declarations if not one.is_group]
    parents = [parent for parent in title_parts(test.name)[:-1] if parent in declared]
    return [*parents, own_title(test)]
