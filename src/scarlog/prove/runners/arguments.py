"""The arguments that run one test. A test's name only ever fills an argument: no shell reads it."""

import os
import posixpath
import re
import shlex

from scarlog.base.errors import ScarlogError
from scarlog.store.pins.locate import Pin, tests_in
from scarlog.store.project import Project

_HOLE = re.compile(r"\{(test|file|dir|name|pattern)\}")
_SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "fish", "cmd", "powershell", "pwsh")
_AS_ARGUMENT = """pass the test as an argument: `sh -c 'make build && run "$1"' sh {test}`"""
_SET_ONE = "set `prove.command` in the settings, such as `npx vitest run {file} -t {pattern}`"
JUNIT = "{junit}"


def template_of(command: str) -> list[str]:
    """The words of `prove.command`; none if it is not set."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise ScarlogError(
            f"`prove.command` cannot be split into words: {error}", "close its quotes"
        ) from None
    if operator := next(
        (word for word in words if word in ("&&", "||", "|", ";", ">", "2>&1")), None
    ):
        raise ScarlogError(
            f"`prove.command` is not run by a shell, so `{operator}` means nothing", _AS_ARGUMENT
        )
    for number, word in enumerate(words[:-1]):
        in_shell = any(program(earlier) in _SHELLS for earlier in words[:number])
        if (
            in_shell
            and re.fullmatch(r"-[a-z]*c|/c|-command", word, re.I)
            and _HOLE.search(words[number + 1])
        ):
            raise ScarlogError("`prove.command` puts the test's name into shell text", _AS_ARGUMENT)
    if words and re.match(r"\w+=", words[0]):
        words.insert(0, "env")
    return [*words, "{test}"] if words and not _HOLE.search(command) else words


def program(word: str) -> str:
    return os.path.basename(word).lower().removesuffix(".exe")


def arguments(template: list[str], project: Project, pin: Pin, text: str) -> list[str]:
    """`{junit}` is left for the run to fill. Raises ScarlogError if this pin cannot be run."""
    is_folder = bool(pin.files) and project.snapshot.is_folder(pin.where.rstrip("/"))
    file = pin.where if is_folder else _file_of(project, pin)
    titles = _parts(pin.name)[-1:]
    is_python = any(path.endswith(".py") for path in pin.files)
    words = template or _default(project, file, is_python)
    if program(words[0]) == "node" and "--test" in words:
        titles = _node_titles(project, file, pin.name)
        words = _for_node(words, bool(file and pin.name))
    values = {
        "test": _node_id(project, file, pin.name)
        if is_python and "pytest" in " ".join(words)
        else text.strip("`"),
        "file": file,
        "dir": f"./{file if is_folder else posixpath.dirname(file)}",
        "name": titles[-1],
        "pattern": "|".join(re.sub(r"[\\^$.*+?()\[\]{}|/]", r"\\\g<0>", part) for part in titles)
        or ".",
    }
    filled = [_HOLE.sub(lambda hole: values[hole[1]], word) for word in words]
    for word, value in zip(words, filled, strict=True):
        if "\0" in value or (_HOLE.match(word) and value.startswith(("-", "@"))):
            raise ScarlogError(
                f"the runner would not take `{value}` for a test", "name the test as `path::name`"
            )
    return filled


def _file_of(project: Project, pin: Pin) -> str:
    holders = (
        file for file in pin.files if (tests := tests_in(project, file)) and tests.has(pin.name)
    )
    return next(holders, pin.files[0]) if len(pin.files) > 1 else "".join(pin.files)


def _default(project: Project, file: str, is_python: bool) -> list[str]:
    if not file:
        raise ScarlogError(
            "no test was collected: the test's file does not exist", "correct `pinned_by`"
        )
    if is_python:
        return ["python", "-m", "pytest", "{test}"]
    if file in project.snapshot and b"node:test" in project.snapshot.read(file):
        return ["node", "--test", "{test}"]
    raise ScarlogError(f"it is not known how to run {file}", _SET_ONE)


def _node_id(project: Project, file: str, name: str) -> str:
    """The test as pytest spells it, with its class where the pin leaves that out."""
    bare, bracket, parameters = name.strip().partition("[")
    path = "::".join(re.split(r"::|#|\.| > ", bare.removesuffix("()")))
    tests = tests_in(project, file) if path and file in project.snapshot else None
    if tests and path not in tests.names:
        path = next((known for known in tests.names if known.endswith(f"::{path}")), path)
    return f"{file}::{path}{bracket}{parameters}" if path else file


def _node_titles(project: Project, file: str, name: str) -> list[str]:
    """Node matches a test's own title without those of its groups, and runs a subtest only within its parent."""
    tests = tests_in(project, file) if file in project.snapshot else None
    known = tests.names if tests else {}
    *outer, title = _parts(name)
    own = max(
        (other for other in known if f" {title}".endswith(f" {other}")), key=len, default=title
    )
    return [*(parent for parent in outer if parent in known), own]


def _parts(name: str) -> list[str]:
    return [part.strip().strip("\"'") for part in re.split(r" [>›] |::", name)]


def _for_node(words: list[str], named: bool) -> list[str]:
    """`node --test` takes a file and a name apart, and can say exactly what ran."""
    options = []
    if named and "{test}" in words[words.index("--test") :] and "--test-name-pattern" not in words:
        options.append("--test-name-pattern=^({pattern})$")
        words = ["{file}" if word == "{test}" else word for word in words]
    if not any(word.startswith("--test-reporter") for word in words):
        options += ["--test-reporter=spec", "--test-reporter-destination=stdout"]
        options += ["--test-reporter=junit", f"--test-reporter-destination={JUNIT}"]
    after = words.index("--test") + 1
    return [*words[:after], *options, *words[after:]]
