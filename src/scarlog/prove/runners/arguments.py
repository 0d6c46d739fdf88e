"""The command that runs one test. A test's name only fills an argument: no shell reads it."""

import os
import posixpath
import re
import shlex
from collections.abc import Collection
from itertools import pairwise

from scarlog.base.errors import ScarlogError
from scarlog.store.pins.locate import Pin, tests_in
from scarlog.store.project import Project

_PLACEHOLDER = re.compile(r"\{(test|file|dir|name|pattern)\}")
_SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "fish", "cmd", "powershell", "pwsh")
_SHELL_OPERATORS = ("&&", "||", "|", ";", ">", "2>&1")
_SHELL_TEXT_FLAG = r"(?i)-[a-z]*c|/c|-command"
_REGEX_SIGN = r"[\\^$.*+?()\[\]{}|/]"
_AS_ARGUMENT = """pass the test as an argument: `sh -c 'make build && run "$1"' sh {test}`"""
_SET_A_COMMAND = "set `prove.command` in the settings, such as `npx vitest run {file} -t {pattern}`"
JUNIT = "{junit}"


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


def command_for(template: list[str], project: Project, pin: Pin, text: str) -> list[str]:
    """`{junit}` is left for the run to fill. Raises ScarlogError if this pin cannot be run."""
    if pin.files and project.snapshot.is_folder(pin.where.rstrip("/")):
        file = pin.where
        folder = pin.where
    else:
        file = _file_of(project, pin)
        folder = posixpath.dirname(file)
    is_python = any(path.endswith(".py") for path in pin.files)
    words = template or _default_template(project, file, is_python)

    titles = _title_parts(pin.name)[-1:]
    if program(words[0]) == "node" and "--test" in words:
        titles = _node_titles(project, file, pin.name)
        words = _for_node(words, named=bool(file and pin.name))
    if is_python and "pytest" in " ".join(words):
        test = _pytest_id(project, file, pin.name)
    else:
        test = text.strip("`")
    values = {
        "test": test,
        "file": file,
        "dir": f"./{folder}",
        "name": titles[-1],
        "pattern": _pattern_for(titles),
    }
    return [_fill(word, values) for word in words]


def _pattern_for(titles: list[str]) -> str:
    """A regex for any of the titles, or for every test if there is no title."""
    escaped = [re.sub(_REGEX_SIGN, r"\\\g<0>", title) for title in titles]
    return "|".join(escaped) or "."


def _fill(word: str, values: dict[str, str]) -> str:
    filled = _PLACEHOLDER.sub(lambda placeholder: values[placeholder[1]], word)
    # A runner reads `-x` as a flag, and `@x` as a file of arguments.
    became_option = _PLACEHOLDER.match(word) and filled.startswith(("-", "@"))
    if "\0" in filled or became_option:
        message = f"the runner would not take `{filled}` for a test"
        raise ScarlogError(message, "name the test as `path::name`")
    return filled


def _file_of(project: Project, pin: Pin) -> str:
    if not pin.files:
        return ""
    if len(pin.files) > 1:
        for file in pin.files:
            tests = tests_in(project, file)
            if tests and tests.has(pin.name):
                return file
    return pin.files[0]


def _default_template(project: Project, file: str, is_python: bool) -> list[str]:
    if not file:
        message = "no test was collected: the test's file does not exist"
        raise ScarlogError(message, "correct `pinned_by`")
    if is_python:
        return ["python", "-m", "pytest", "{test}"]
    if file in project.snapshot and b"node:test" in project.snapshot.read(file):
        return ["node", "--test", "{test}"]
    raise ScarlogError(f"it is not known how to run {file}", _SET_A_COMMAND)


def _declared_names(project: Project, file: str) -> Collection[str]:
    if file not in project.snapshot:
        return ()
    tests = tests_in(project, file)
    return tests.names if tests else ()


def _pytest_id(project: Project, file: str, name: str) -> str:
    """The test as pytest spells it, with its class where the pin leaves that out."""
    bare_name, bracket, parameters = name.strip().partition("[")
    qualified = "::".join(re.split(r"::|#|\.| > ", bare_name.removesuffix("()")))
    if not qualified:
        return file
    declared = _declared_names(project, file)
    if qualified not in declared:
        for other in declared:
            if other.endswith(f"::{qualified}"):
                qualified = other
                break
    return f"{file}::{qualified}{bracket}{parameters}"


def _node_titles(project: Project, file: str, name: str) -> list[str]:
    """The titles of a test's parents, and its own.

    Node matches a test's own title without those of its groups, and runs a subtest only within its
    parent.
    """
    declared = _declared_names(project, file)
    *outer, title = _title_parts(name)
    parents = [parent for parent in outer if parent in declared]
    endings = [other for other in declared if f" {title}".endswith(f" {other}")]
    own_title = max(endings, key=len, default=title)
    return [*parents, own_title]


def _title_parts(name: str) -> list[str]:
    return [part.strip().strip("\"'") for part in re.split(r" [>›] |::", name)]


def _for_node(words: list[str], named: bool) -> list[str]:
    """`node --test` takes a file and a name apart, and can say exactly what ran."""
    position = words.index("--test") + 1
    options = []
    if named and "{test}" in words[position:] and "--test-name-pattern" not in words:
        options.append("--test-name-pattern=^({pattern})$")
        words = ["{file}" if word == "{test}" else word for word in words]
    if not any(word.startswith("--test-reporter") for word in words):
        options += ["--test-reporter=spec", "--test-reporter-destination=stdout"]
        options += ["--test-reporter=junit", f"--test-reporter-destination={JUNIT}"]
    return [*words[:position], *options, *words[position:]]
