"""Gradle."""

import re

from scarlog.prove.environment.caches import gradle_variables, java_variables
from scarlog.prove.runners import jvm
from scarlog.prove.runners.interface import Invocation, PinnedTest, Workspace

# A daemon would outlive the run, and the build cache would repeat a test's earlier result.
_OPTIONS = ("--no-daemon", "--no-build-cache", "--console=plain")
_SOURCE_SET = re.compile(r"(?:(?P<project>.+?)/)??src/(?P<name>\w+)/")


def recognises(test: PinnedTest) -> bool:
    return jvm.nearest_build_is(test, *jvm.GRADLE_FILES)


def invocation(test: PinnedTest, workspace: Workspace) -> Invocation:
    """In a project's folder, Gradle finds the whole build and runs that project's task."""
    folder = test.folders_with(*jvm.GRADLE_FILES)[0]
    task = "test"
    if source_set := _SOURCE_SET.match(test.file, len(folder) + 1 if folder else 0):
        task = source_set["name"]  # a suite's task has its name, as in `src/integrationTest`
        if source_set["project"]:  # a project needs no build file of its own
            folder = test.file[: source_set.end("project")]
    command = [*jvm.program(test, workspace, "gradlew", "gradle"), *_OPTIONS, task]
    for owner, method in jvm.selectors(test):
        command += ["--tests", f"{owner}.{method}".removesuffix(".")]
    # A build script can only narrow `--tests`.
    read_cases = jvm.report_reader(test, workspace, is_filtered=True)
    env = java_variables(workspace.env) | gradle_variables(workspace.env, workspace.cache)
    return Invocation(command, read_cases, folder, env)
