"""What a shell call shows: which commands it ran, and whether they passed."""

from __future__ import annotations

import os

from scarlog.base.digests import short_digest
from scarlog.shell.command import Command

# Looking around and moving about. Their failures are no episode, and running them fixes nothing.
_INCIDENTAL = """cd pushd popd pwd ls tree cat head tail less more nl wc sort uniq cut tr tee column grep egrep fgrep rg
ag find fd which type command whereis stat file du df diff cmp test [ [[ echo printf true : sleep set export unset
source . sed awk jq date env printenv whoami id uname ps basename dirname realpath readlink eval
scarlog fi done esac }"""
_LOOKING = frozenset(_INCIDENTAL.split())
FILE_TOOLS = ("rm", "mv", "cp", "ln", "mkdir", "touch", "chmod")
_GIT_LOOKING = (
    "status",
    "diff",
    "log",
    "show",
    "blame",
    "grep",
    "branch",
    "ls-files",
    "rev-parse",
    "add",
)
# They change what a run prints, or where it stops, and not what it proves when it passes.
_MANNER = (
    "-q",
    "-qq",
    "-v",
    "-vv",
    "-vvv",
    "-x",
    "-s",
    "-xvs",
    "-xq",
    "-xv",
    "-B",
    "--quiet",
    "--verbose",
    "--silent",
)
_MANNER_PREFIXES = ("--tb", "--color", "--no-color", "--no-header", "--maxfail", "--nocapture")


def does_work(command: Command) -> bool:
    if (
        not command.program
        or command.program in _LOOKING
        or (command.program in ("sh", "bash") and command.prose)
    ):
        return False
    return command.program != "git" or next(iter(command.git_arguments), "") not in _GIT_LOOKING


def key_of(command: Command, cwd: str) -> str:
    """The same for two runs of one command in one folder, as the program's name and a digest."""
    words = [command.program, *command.arguments]
    if command.program.startswith("python"):
        words = words[words.index("-m") + 1 :] if "-m" in words[1:3] else ["python", *words[1:]]
    words = [
        word for word in words if word not in _MANNER and not word.startswith(_MANNER_PREFIXES)
    ] or [""]
    # After `cd sub && make`, the event may give `sub` as its folder already.
    folder = os.path.realpath(command.cwd if os.path.isdir(command.cwd) else cwd)
    digest = short_digest(ascii((folder, words, command.stdin)), 6)
    return f"{''.join(filter(str.isalnum, words[0]))[:20]}:{digest}"


def proven(commands: list[Command]) -> list[Command]:
    """Those that must have passed if the call did: only `&&` follows them. `a | tail` and `a; b` do not prove a."""
    substituted = [inner for command in commands for inner in command.inner]
    commands = [command for command in commands if command not in substituted]
    ran = [command for command in commands if command.program]
    options = [command for command in ran if command.program == "set"]
    sure = [
        "&&",
        "",
        *(("|", "|&") if any("pipefail" in command.arguments for command in options) else ()),
    ]
    sure += (";", "\n") if any(command.has_option("e") for command in options) else ()
    last = commands.index(ran[-1]) if ran else 0
    found: list[Command] = []
    for number in range(len(commands) - 1, -1, -1):
        then = commands[number].then
        if then not in (*sure, "(") and (number < last or then == "&"):
            return found[:-1] if then == "||" else found
        found.append(commands[number])
    return found
