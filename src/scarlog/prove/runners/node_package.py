"""What a Node project's files say of how its tests are run."""

import json
import posixpath
import re
import shlex
from itertools import pairwise
from typing import Any

from scarlog.prove.runners.interface import PinnedTest
from scarlog.store.pins.declared_tests import SCRIPT_ENDINGS

# What a test file imports, where it does not use its runner's globals.
_RUNNER_OF_MODULE = {
    "node:test": "node",
    "vitest": "vitest",
    "@jest/globals": "jest",
    "@playwright/test": "playwright",
    "bun:test": "bun",
}
_IMPORT = r"""(?m)^(?![ \t]*(?://|\*)).*?\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']"""
_RUNNERS = ("vitest", "jest")
_CONFIG_ENDINGS = (*SCRIPT_ENDINGS, ".json")
_ASSIGNMENT = re.compile(r"([A-Z_][A-Z0-9_]*)=([^$`]*)")


def runner_name(test: PinnedTest) -> str:
    """By the test's imports, or else by the nearest folder that shows one. Empty if none does."""
    if not test.file.endswith(SCRIPT_ENDINGS):
        return ""
    for module in re.findall(_IMPORT, test.read(test.file)):
        if module in _RUNNER_OF_MODULE:
            return _RUNNER_OF_MODULE[module]
    for folder in test.folders:
        for shows in (_is_in_test_script, _is_configured, _is_dependency):
            for runner in _RUNNERS:
                if shows(test, folder, runner):
                    return runner
        if "--test" in _scripts(test, folder).get("test", "").split():
            return "node"
    return ""


def home_of(test: PinnedTest, runner: str) -> str:
    """The folder to start the runner in. In a monorepo that may be the root or the package."""
    for folder in test.folders:
        if _is_configured(test, folder, runner) or script_words(test, folder, runner):
            return folder
    return next(iter(test.folders_with("package.json")), "")


def script_words(test: PinnedTest, folder: str, runner: str) -> list[str]:
    """The command that starts the runner in the script `test`, or else in the first `test:*`."""
    scripts = _scripts(test, folder)
    for name in ("test", "test:unit", *scripts):
        if name.partition(":")[0] != "test":
            continue
        for command in re.split(r"&&|\|\||;", scripts.get(name, "")):
            if re.search(rf"(?:^|[\s/]){runner}(?:\.m?js)?(?:\s|$)", command):
                try:
                    return shlex.split(command)
                except ValueError:
                    continue
    return []


def variables_in(words: list[str]) -> dict[str, str]:
    """Such as `TZ=UTC`. One whose value a shell would have to work out is left out."""
    assignments = filter(None, map(_ASSIGNMENT.fullmatch, words))
    return {assignment[1]: assignment[2] for assignment in assignments}


def options_in(words: list[str], names: tuple[str, ...]) -> list[str]:
    """The options with these names, each with its value."""
    options = []
    for word, following in pairwise([*words, ""]):
        if word in names:
            options += [word, following]
        elif word.partition("=")[0] in names:
            options.append(word)
    return options


def build_command(test: PinnedTest, folder: str) -> tuple[str, ...]:
    """For a test that imports what the build writes, which git ignores."""
    if "build" in _scripts(test, folder):
        return ("npm", "run", "build")
    return ()


def path_from(folder: str, test: PinnedTest) -> str:
    return "./" + posixpath.relpath(test.path, folder or ".")


def _is_in_test_script(test: PinnedTest, folder: str, runner: str) -> bool:
    return runner in re.findall(r"\w+", _scripts(test, folder).get("test", ""))


def _is_configured(test: PinnedTest, folder: str, runner: str) -> bool:
    names = [f"{runner}.config{ending}" for ending in _CONFIG_ENDINGS]
    return folder in test.folders_with(*names) or runner in _manifest(test, folder)


def _is_dependency(test: PinnedTest, folder: str, runner: str) -> bool:
    return any(runner in _table(test, folder, key) for key in ("devDependencies", "dependencies"))


def _scripts(test: PinnedTest, folder: str) -> dict[str, str]:
    return {name: str(script) for name, script in _table(test, folder, "scripts").items()}


def _table(test: PinnedTest, folder: str, key: str) -> dict[str, Any]:
    table = _manifest(test, folder).get(key)
    return table if isinstance(table, dict) else {}


def _manifest(test: PinnedTest, folder: str) -> dict[str, Any]:
    try:
        manifest = json.loads(test.read(folder, "package.json"))
    except ValueError:
        return {}
    return manifest if isinstance(manifest, dict) else {}
