"""Maven, with Surefire."""

import posixpath
import re

from scarlog.prove.environment.caches import java_variables
from scarlog.prove.runners import jvm
from scarlog.prove.runners.interface import Invocation, PinnedTest, Workspace

_OPTIONS = (
    "--batch-mode",
    # The modules that are built along with the test's own do not have it.
    "-DfailIfNoTests=false",
    "-Dsurefire.failIfNoSpecifiedTests=false",
    "-DtrimStackTrace=false",
    "-Dmaven.build.cache.enabled=false",
)


def recognises(test: PinnedTest) -> bool:
    return jvm.nearest_build_is(test, jvm.MAVEN_FILE)


def invocation(test: PinnedTest, workspace: Workspace) -> Invocation:
    module = test.folders_with(jvm.MAVEN_FILE)[0]
    top = _top_of_build(test)
    patterns = [f"{owner}#{method}".removesuffix("#") for owner, method in jvm.selectors(test)]
    command = [*jvm.program(test, workspace, "mvnw", "mvn"), *_OPTIONS]
    if top != module:
        # The other modules then come from the tree, and not from copies that were installed.
        command += ["--projects", posixpath.relpath(module, top or "."), "--also-make"]
    command += [f"-Dtest={','.join(patterns)}", "test"]
    # A pom can override `-Dtest`, so the filter is not relied on.
    read_cases = jvm.report_reader(test, workspace, is_filtered=False)
    return Invocation(command, read_cases, top, java_variables(workspace.env))


def _top_of_build(test: PinnedTest) -> str:
    """The outermost folder whose pom leads, through its modules, to the test's."""
    module, *above = test.folders_with(jvm.MAVEN_FILE)
    members = [module]
    for folder in above:
        modules = re.findall(r"<module>\s*(.*?)\s*</module>", test.read(folder, jvm.MAVEN_FILE))
        if any(posixpath.normpath(posixpath.join(folder, name)) in members for name in modules):
            members.append(folder)
    return members[-1]
