"""The runner that `prove.command` names. A name only fills an argument: no shell reads it."""

import os
import posixpath
import re
import shlex
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.prove.reports import libtest
from scarlog.prove.reports.cases import Case
from scarlog.prove.runners import jvm, node, pytest
from scarlog.prove.runners.interface import Finished, Invocation, PinnedTest, Workspace
from scarlog.prove.runners.junit_file import cases_of, reported_cases
from scarlog.prove.runners.titles import pattern_for, title_parts

_PLACEHOLDER = re.compile(r"\{(test|file|dir|name|pattern)\}")
_SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "fish", "cmd", "powershell", "pwsh")
_SHELL_OPERATORS = ("&&", "||", "|", ";", ">", "2>&1")
_SHELL_TEXT_FLAG = r"(?i)-[a-z]*c|/c|-command"
_AS_ARGUMENT = """pass the test as an argument: `sh -c 'make build && run "$1"' sh {test}`"""
_JUNIT = "{junit}"
_PYTEST_TESTS_FAILED = 1  # a higher exit code means that pytest itself could not go on


class CustomRunner(NamedTuple):
    template: list[str]

    def recognises(self, test: PinnedTest) -> bool:
        return True

    def invocation(self, test: PinnedTest, workspace: Workspace) -> Invocation:
        words = [word.replace(_JUNIT, workspace.report) for word in self.template]
        command = _filled(words, test, workspace)
        return Invocation(command, _reader(command, test, workspace))


def template_of(command: str) -> list[str]:
    """The words of `prove.command`; none if it is not set."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        message = f"`prove.command` cannot be split into words: {error}"
        raise ScarlogError(message, "close its quotes") from None
    if not words:
        return []
    _refuse_shell_syntax(words)
    if re.match(r"\w+=", words[0]):
        words.insert(0, "env")
    if not _PLACEHOLDER.search(command):
        words.append("{test}")
    return words


def _refuse_shell_syntax(words: list[str]) -> None:
    for word in words:
        if word in _SHELL_OPERATORS:
            message = f"`prove.command` is not run by a shell, so `{word}` means nothing"
            raise ScarlogError(message, _AS_ARGUMENT)
    in_shell = False
    for word, following in pairwise(words):
        if in_shell and re.fullmatch(_SHELL_TEXT_FLAG, word) and _PLACEHOLDER.search(following):
            raise ScarlogError("`prove.command` puts the test's name into shell text", _AS_ARGUMENT)
        if program(word) in _SHELLS:
            in_shell = True


def program(word: str) -> str:
    return os.path.basename(word).lower().removesuffix(".exe")


def runs_pytest(words: list[str]) -> bool:
    """Whether pytest is among the first three words, as in `python -m pytest`."""
    return "pytest" in map(program, words[:3])


def _filled(words: list[str], test: PinnedTest, workspace: Workspace) -> list[str]:
    titles = title_parts(test.name)[-1:]
    if program(words[0]) == "node" and "--test" in words:
        titles = node.titles(test)
        words = _for_node(words, bool(test.file and test.name), workspace.report)
    whole_name = test.text.strip("`")
    if pytest.recognises(test) and "pytest" in " ".join(words):
        whole_name = pytest.node_id(test)
    folder = posixpath.dirname(test.file) if test.path == test.file else test.path
    values = {
        "test": whole_name,
        "file": test.path,
        "dir": f"./{folder}",
        "name": titles[-1],
        "pattern": pattern_for(titles),
    }
    return [_fill(word, values) for word in words]


def _fill(word: str, values: dict[str, str]) -> str:
    filled = _PLACEHOLDER.sub(lambda placeholder: values[placeholder[1]], word)
    # A runner reads `-x` as a flag, and `@x` as a file of arguments.
    became_option = _PLACEHOLDER.match(word) and filled.startswith(("-", "@"))
    if "\0" in filled or became_option:
        message = f"the runner would not take `{filled}` for a test"
        raise ScarlogError(message, "name the test as `path::name`")
    return filled


def _for_node(words: list[str], named: bool, report: str) -> list[str]:
    """`node --test` takes a file and a name apart, and can say exactly what ran."""
    position = words.index("--test") + 1
    options = []
    if named and "{test}" in words[position:] and "--test-name-pattern" not in words:
        options.append("--test-name-pattern=^({pattern})$")
        words = ["{file}" if word == "{test}" else word for word in words]
    if not any(word.startswith("--test-reporter") for word in words):
        options += node.report_options(report)
    return [*words[:position], *options, *words[position:]]


def _reader(
    command: list[str], test: PinnedTest, workspace: Workspace
) -> Callable[[Finished], list[Case] | None]:
    """Any account of single tests comes before the exit code, which another test may decide."""
    read_jvm_reports = None
    if test.file.endswith(jvm.ENDINGS):
        read_jvm_reports = jvm.report_reader(test, workspace, is_filtered=False)

    def read(finished: Finished) -> list[Case] | None:
        if os.path.exists(workspace.report):
            return reported_cases(test, workspace)
        if test.file.endswith(".rs") and libtest.lists_tests(finished.output):
            return cases_of(test, libtest.read_cases(finished.output))
        if read_jvm_reports and (cases := read_jvm_reports(finished)):
            return cases
        if _gave_up(command, workspace.report, finished.code):
            return []
        return None

    return read


def _gave_up(command: list[str], report: str, code: int) -> bool:
    """Whether a runner that left no report ended before it ran any test."""
    if code == 0:
        return False
    if runs_pytest(command) and code > _PYTEST_TESTS_FAILED:
        return True
    return any(report in word for word in command)  # it was asked for a report
