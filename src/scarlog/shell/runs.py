"""What a shell call shows: which commands it ran, and whether they passed."""

from __future__ import annotations

import os

from scarlog.base.digests import short_digest
from scarlog.shell.command import Command

FILE_TOOLS = ("rm", "mv", "cp", "ln", "mkdir", "touch", "chmod")

# They inspect and navigate. Their failures start no episode, and running them fixes nothing.
_INCIDENTAL_TEXT = """
cd pushd popd pwd ls tree cat head tail less more nl wc sort uniq cut tr tee column grep egrep
fgrep rg ag find fd which type command whereis stat file du df diff cmp test [ [[ echo printf true
: sleep set export unset source . sed awk jq date env printenv whoami id uname ps basename dirname
realpath readlink eval scarlog fi done esac } Select-Object Where-Object Sort-Object ForEach-Object
Measure-Object Format-Table Format-List Out-String Out-Null Out-File Set-Content Add-Content
Test-Path
"""
_INCIDENTAL = frozenset(_INCIDENTAL_TEXT.split())
_INCIDENTAL_GIT_TEXT = "status diff log show blame grep branch ls-files rev-parse add"
_INCIDENTAL_GIT = frozenset(_INCIDENTAL_GIT_TEXT.split())

# They change what a run prints, or where it stops, and not what it proves when it passes.
_IGNORED_FLAGS_TEXT = "-q -qq -v -vv -vvv -x -s -xvs -xq -xv -B --quiet --verbose --silent"
_IGNORED_FLAGS = frozenset(_IGNORED_FLAGS_TEXT.split())
_IGNORED_PREFIXES = ("--tb", "--color", "--no-color", "--no-header", "--maxfail", "--nocapture")

_KEY_NAME_LENGTH = 20
_KEY_DIGEST_BYTES = 6


def does_work(command: Command) -> bool:
    if not command.program or command.program in _INCIDENTAL:
        return False
    if command.program in ("sh", "bash") and command.nested_words:
        return False  # the commands inside `sh -c` are judged one by one
    return command.git_subcommand not in _INCIDENTAL_GIT


def run_key(command: Command, cwd: str) -> str:
    """The same for two runs of one command in one folder, as the program's name and a digest."""
    words = _significant_words(command)
    # After `cd sub && make`, the event may give `sub` as its folder already.
    folder = command.cwd if os.path.isdir(command.cwd) else cwd
    identity = (os.path.realpath(folder), words, command.stdin)
    name = "".join(filter(str.isalnum, words[0]))
    return f"{name[:_KEY_NAME_LENGTH]}:{short_digest(ascii(identity), _KEY_DIGEST_BYTES)}"


def _significant_words(command: Command) -> list[str]:
    """`python3 -m pytest -q tests` gives `pytest tests`. There is always at least one word."""
    arguments = command.arguments
    if not command.program.startswith("python"):
        words = [command.program, *arguments]
    elif "-m" in arguments[:2]:
        words = arguments[arguments.index("-m") + 1 :]
    else:
        words = ["python", *arguments]
    return [word for word in words if not _is_ignored_flag(word)] or [""]


def _is_ignored_flag(word: str) -> bool:
    return word in _IGNORED_FLAGS or word.startswith(_IGNORED_PREFIXES)


def passed_commands(commands: list[Command]) -> list[Command]:
    """Those that must have passed if the call did, the last one first.

    Only `&&` follows them: `a | tail` and `a; b` do not prove `a`.
    """
    commands = _without_substitutions(commands)
    propagating = _operators_that_propagate_failure(commands)
    passed: list[Command] = []
    program_follows = False
    for command in reversed(commands):
        in_background = command.operator == "&"
        if in_background or (program_follows and command.operator not in propagating):
            if command.operator == "||":
                return passed[:-1]  # in `a || b`, `b` may not have run
            return passed
        passed.append(command)
        if command.program:
            program_follows = True
    return passed


def _without_substitutions(commands: list[Command]) -> list[Command]:
    substituted: set[Command] = set()
    for command in commands:
        substituted.update(command.substitutions)
    return [command for command in commands if command not in substituted]


def _operators_that_propagate_failure(commands: list[Command]) -> set[str]:
    """If a command before one of these fails, so does the call. `set` can add to them."""
    operators = {"&&", "(", ""}
    for command in commands:
        if command.program != "set":
            continue
        if "pipefail" in command.arguments:
            operators.update(("|", "|&"))
        if command.has_option(letters="e"):
            operators.update((";", "\n"))
    return operators
