"""Which files and secrets a shell command would show to the agent."""

import os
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
_INPUT_CONSUMERS = ("wc", "sha256sum", "shasum", "md5sum", "pbcopy", "xclip")
_INTERPRETERS = ("python", "node", "ruby", "php")
_PRINT_CALLS = ("print", "log", "puts")

_OPENED_FILE = (
    r"(?:open|readFile(?:Sync)?|read|Path|file_get_contents)\(\s*"
    r"""["']([^"']+)["']"""
    r"""(?!\s*,\s*["'][wax])"""  # unless it is opened for writing
)
# `$NAME`, `${NAME}` and `${NAME:-default}` print the value. `${NAME:+set}` does not.
_PRINTED_VARIABLE = r"\$(?:\{(?=\w+(?:\}|:?-)))?(\w+)"
_SECRET_NAME = r"(?:^|_)(?:SECRET|TOKEN|PASSWORD|PASSWD|(?:API|SECRET|PRIVATE|ACCESS)_?KEY)$"
_SHORTEST_SECRET = 8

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


def shown_commands(commands: list[Command]) -> list[Command]:
    """Those whose output may reach the agent.

    That of `cat` does not in `export $(cat .env)`, `cat .env > copy` and `cat .env | wc -l`.
    """
    captured: set[Command] = set()
    for command in commands:
        if command.program not in _ARGUMENT_PRINTERS and command.program not in _FILE_PRINTERS:
            captured.update(command.substitutions)

    shown = []
    next_shows_input = True
    for command in reversed(commands):
        if command in captured:
            continue
        is_hidden = command.is_redirected or (command.is_piped and not next_shows_input)
        if not is_hidden:
            shown.append(command)
        next_shows_input = not is_hidden and not _hides_input(command)
    shown.reverse()
    return shown


def _hides_input(command: Command) -> bool:
    """Whether it reads its input without printing it."""
    if command.program in _INPUT_CONSUMERS:
        return True
    if command.has_option("--password-stdin", "--with-token"):
        return True
    if command.program in SEARCHERS:
        return command.has_option("--quiet", "--count", "--files-with-matches", letters="qclL")
    return False


def files_shown(command: Command) -> list[str]:
    """The files whose contents it prints, as typed."""
    program = command.program
    if program in _FILE_PRINTERS:
        return _printed_operands(command) + command.inputs
    if program in SCRIPT_FIRST:
        if _hides_input(command) or command.edits_in_place:
            return []
        return command.files_after_script + command.inputs
    if command.git_subcommand in _GIT_PRINTERS:
        return _files_shown_by_git(command)
    if program.startswith(_INTERPRETERS):
        return _files_shown_by_code(" ".join([*command.operands, command.stdin]))
    if program in ("xargs", ""):  # there is no program in `$(< file)`
        return command.inputs
    return []


def _printed_operands(command: Command) -> list[str]:
    if command.program in ("tee", "tr"):  # they read nothing but their input
        return []
    # `dd` reads `if=FILE` and writes `of=FILE`.
    files = [word.removeprefix("if=") for word in command.operands]
    return [file for file in files if not file.startswith("of=")]


def _files_shown_by_git(command: Command) -> list[str]:
    if command.has_option("--stat", "--name-only", "--name-status", "--quiet"):
        return []
    files = []
    for word in command.operands:
        is_excluded = word.startswith((":!", ":^"))
        if not is_excluded:
            files.append(word.rpartition(":")[2])  # without the revision of `HEAD:.env`
    return files


def _files_shown_by_code(code: str) -> list[str]:
    if "(" in code and any(call in code for call in _PRINT_CALLS):
        return re.findall(_OPENED_FILE, code)
    return []


def secret_shown(command: Command) -> str | None:
    """The variable or the command that gives a credential away."""
    if command.program in _TOKEN_PROGRAMS:
        return _token_command(command)
    for name in _variables_shown(command):
        if re.search(_SECRET_NAME, name):
            return f"${name}"
    return None


def _token_command(command: Command) -> str | None:
    line = " ".join([command.program, *command.arguments]) + " "
    for token_command in _TOKEN_COMMANDS:
        if line.startswith(f"{token_command} "):
            return token_command
    return None


def _variables_shown(command: Command) -> list[str]:
    if command.program == "printenv" and command.operands:
        return command.operands
    if command.is_piped:
        return []
    if command.program in _ARGUMENT_PRINTERS and command.has_expansion:
        return re.findall(_PRINTED_VARIABLE, " ".join(command.arguments))
    if command.program in _ENVIRONMENT_PRINTERS and command.arguments in ([], ["-p"]):
        return sorted(name for name, value in os.environ.items() if len(value) >= _SHORTEST_SECRET)
    return []
