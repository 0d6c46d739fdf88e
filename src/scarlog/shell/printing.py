"""Which files and variables a shell command would plainly show to the agent.

The lists here need not be complete, since known values are masked in whatever a command prints.
"""

import re

from scarlog.shell.command import SCRIPT_FIRST, SEARCHERS, Command

_FILE_PRINTERS_TEXT = """
cat tac nl head tail less more bat batcat view strings xxd od hexdump base64 base32 cut sort uniq
paste column fold fmt rev tr tee pr expand diff sdiff comm iconv dd zcat envsubst
"""
_FILE_PRINTERS = frozenset(_FILE_PRINTERS_TEXT.split())
_ARGUMENT_PRINTERS = ("echo", "printf")
_ENVIRONMENT_PRINTERS = ("env", "printenv", "set", "export")
_GIT_PRINTERS = ("show", "diff", "blame", "cat-file")
_COUNTERS = ("wc", "sha256sum", "shasum", "md5sum")

# `$NAME`, `${NAME}` and `${NAME:-default}` print the value. `${NAME:+set}` does not.
_PRINTED_VARIABLE = r"\$(?:\{(?=\w+(?:\}|:?-)))?(\w+)"

# A hook cannot know these tokens by value.
_TOKEN_PROGRAMS = ("gh", "gcloud", "az", "aws", "git", "heroku", "kubectl")
_TOKEN_COMMANDS = (
    "gh auth token",
    "gcloud auth print-access-token",
    "gcloud auth application-default print-access-token",
    "az account get-access-token",
    "aws configure export-credentials",
    "aws configure get aws_secret_access_key",
    "aws ecr get-login-password",
    "git credential fill",
    "heroku auth:token",
    "kubectl config view --raw",
)


def shown_pipelines(commands: list[Command]) -> list[list[Command]]:
    """Each command whose output reaches the agent, with those that it is piped through.

    That of `cat` does not in `export $(cat .env)`, `cat .env > copy` and `cat .env | wc -l`.
    """
    substituted: set[Command] = set()
    captured: set[Command] = set()
    for command in commands:
        substituted.update(command.substitutions)
        if command.program not in _ARGUMENT_PRINTERS and command.program not in _FILE_PRINTERS:
            captured.update(command.substitutions)

    pipelines: dict[Command, list[Command]] = {}
    following: dict[bool, list[Command]] = {}  # inside substitutions, and outside them
    for command in reversed(commands):
        is_inside = command in substituted
        rest = following.get(is_inside, []) if command.is_piped else []
        following[is_inside] = pipelines[command] = [command, *rest]

    shown = [pipelines[command] for command in commands if command not in captured]
    hidden = {
        inner
        for command in commands
        if command.substitutions and not _reaches_the_agent(pipelines[command])
        for inner in command.substitutions
    }
    return [each for each in shown if each[0] not in hidden and _reaches_the_agent(each)]


def _reaches_the_agent(pipeline: list[Command]) -> bool:
    if any(command.is_redirected or _only_counts(command) for command in pipeline):
        return False
    last = pipeline[-1]
    if len(pipeline) == 1 or last.program in _FILE_PRINTERS or last.program in SCRIPT_FIRST:
        return True
    return last.program == "xargs"  # any other program uses its input, as `ssh-add -` does


def _only_counts(command: Command) -> bool:
    if command.program in SEARCHERS:
        names = ("--quiet", "--count", "--files-with-matches", "--files-without-match")
        return command.has_option(*names, letters="qclL")
    return command.program in _COUNTERS


def files_shown(command: Command) -> list[str]:
    """The files whose contents it prints, as typed."""
    program = command.program
    if program in _FILE_PRINTERS:
        return _printed_operands(command) + command.inputs
    if program in SCRIPT_FIRST:
        return [] if command.edits_in_place else command.files_after_script + command.inputs
    if command.git_subcommand in _GIT_PRINTERS:
        return _files_shown_by_git(command)
    if program in ("xargs", ""):  # there is no program in `$(< file)`
        return command.inputs
    return []


def _printed_operands(command: Command) -> list[str]:
    if command.program in ("tee", "tr"):  # they read nothing but their input
        return []
    if command.program == "diff" and command.has_option("--brief", letters="q"):
        return []
    # `dd` reads `if=FILE`, and prints nothing if it has `of=FILE`.
    if any(word.startswith("of=") for word in command.operands):
        return []
    return [word.removeprefix("if=") for word in command.operands]


def _files_shown_by_git(command: Command) -> list[str]:
    if command.has_option("--stat", "--name-only", "--name-status", "--quiet"):
        return []
    files = []
    for word in command.operands:
        is_excluded = word.startswith((":!", ":^"))
        if not is_excluded:
            files.append(word.rpartition(":")[2])  # without the revision of `HEAD:.env`
    return files


def token_command(command: Command) -> str | None:
    """Its name, if all that it does is print a token."""
    if command.program not in _TOKEN_PROGRAMS:
        return None
    line = " ".join([command.program, *command.arguments]) + " "
    for name in _TOKEN_COMMANDS:
        if line.startswith(f"{name} "):
            return name
    return None


def variables_shown(command: Command) -> list[str]:
    if command.program == "printenv":
        return command.operands
    if command.program in _ARGUMENT_PRINTERS and command.has_expansion:
        return re.findall(_PRINTED_VARIABLE, " ".join(command.arguments))
    return []


def shows_environment(command: Command) -> bool:
    return command.program in _ENVIRONMENT_PRINTERS and command.arguments in ([], ["-p"], ["-0"])
