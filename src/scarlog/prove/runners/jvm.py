"""What Maven and Gradle share: naming a test, finding the wrapper, and reading the reports."""

import os
import posixpath
import re
from collections.abc import Callable
from pathlib import Path

from scarlog.base.errors import ScarlogError
from scarlog.prove.reports.case_lookup import CaseIndex
from scarlog.prove.reports.cases import ERRORED, FAILED, Case
from scarlog.prove.reports.junit import read_cases
from scarlog.prove.runners.interface import Finished, PinnedTest, Workspace
from scarlog.store.pins.declared_tests import named_by

ENDINGS = (".java", ".kt", ".groovy", ".scala")
MAVEN_FILE = "pom.xml"
GRADLE_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")

_PACKAGE = re.compile(r"(?m)^\s*package\s+([\w.`]+)")
# What reflection and the class loader throw for something that the old code lacks.
_NOT_FOUND = re.compile(
    r"java\.lang\.(?:NoClassDefFoundError|ClassNotFoundException|NoSuch(?:Method|Field)\w+)"
)


def nearest_build_is(test: PinnedTest, *names: str) -> bool:
    builds = test.folders_with(MAVEN_FILE, *GRADLE_FILES)
    return test.file.endswith(ENDINGS) and bool(builds) and builds[0] in test.folders_with(*names)


def selectors(test: PinnedTest) -> list[tuple[str, str]]:
    """Pairs of a class's binary name and a method. An empty method stands for all."""
    if test.path != test.file:
        raise ScarlogError("a folder of Java tests cannot be run", "name the test as `path::name`")
    package = _PACKAGE.search(test.read(test.file))
    prefix = f"{package[1].replace('`', '')}." if package else ""
    declared = test.declarations
    if test.name:
        named = named_by(test.file, test.name, declared)
    else:
        named = [one for one in declared if one.is_group]
    pairs = []
    for one in named:
        if one.is_group:
            pairs.append((prefix + "$".join(one.names), ""))
        else:
            pairs.append((prefix + "$".join(one.names[:-1]), one.names[-1]))
    # An inherited test, or one in a language that is not read.
    own_class = prefix + posixpath.splitext(posixpath.basename(test.file))[0]
    return pairs or [(own_class, test.name.removesuffix("()"))]


def program(test: PinnedTest, workspace: Workspace, wrapper: str, installed: str) -> list[str]:
    """The project's wrapper if it has one. `sh` runs it even if it is not executable."""
    for folder in test.folders_with(wrapper):
        script = workspace.on_disk(folder, wrapper)
        if os.name != "nt" and os.path.exists(script):
            return ["sh", script]
    return [installed]


def report_reader(
    test: PinnedTest, workspace: Workspace, is_filtered: bool
) -> Callable[[Finished], list[Case]]:
    """Call this before the run: a report that the repository holds says nothing about it."""
    committed = _reports(workspace)

    def read(_: Finished) -> list[Case]:
        cases = []
        for report in sorted(_reports(workspace) - committed):
            cases += read_cases(str(report))
        found = CaseIndex(test.project, cases).cases_of(test.pin, is_filtered)
        return [_with_true_status(test, case) for case in found]

    return read


def _reports(workspace: Workspace) -> set[Path]:
    return set(Path(workspace.root).rglob("TEST-*.xml"))


def _with_true_status(test: PinnedTest, case: Case) -> Case:
    """The report does not tell a test's own exception from that of its set-up. The trace does."""
    if case.status not in (FAILED, ERRORED):
        return case
    if _NOT_FOUND.search(case.trace):
        return case._replace(status=ERRORED)
    file_name = re.escape(posixpath.basename(test.file))
    frames = re.findall(rf"(?m)^\s*at (.*)\({file_name}:\d+\)", case.trace.split("Suppressed:")[0])
    words = {word for frame in frames for word in re.split(r"[.$]", frame)}
    declared = [one for one in test.declarations if not one.is_group]
    in_test = any(one.names[-1] in words for one in declared if not one.is_helper)
    in_helper = "<init>" in words or any(one.names[-1] in words for one in declared)
    return case._replace(status=ERRORED if in_helper and not in_test else FAILED)
