"""Which files and secrets a shell command would put before the agent."""

import os
import re

from scarlog.shell.command import SCRIPT_FIRST, SEARCHERS, Command

_PAGERS = (
    "cat tac nl head tail less more bat batcat view strings xxd od hexdump base64 base32 cut sort uniq paste column "
    "fold fmt rev tr tee pr expand diff sdiff comm iconv dd zcat envsubst"
)
_PRINTERS = frozenset(_PAGERS.split())
_INTERPRETERS = ("python", "node", "ruby", "php")
_OPENS = r"""(?:open|readFile(?:Sync)?|read|Path|file_get_contents)\(\s*["']([^"']+)["'](?!\s*,\s*["'][wax])"""
_SECRET_NAME = r"(?:^|_)(?:SECRET|TOKEN|PASSWORD|PASSWD|(?:API|SECRET|PRIVATE|ACCESS)_?KEY)$"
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
    """Those whose output may reach the agent: not `export $(cat .env)`, nor `cat .env > copy`, nor `... | wc -l`."""
    hidden = {
        id(inner)
        for command in commands
        if command.program not in ("echo", "printf") and command.program not in _PRINTERS
        for inner in command.inner
    }
    shown, reaches = [], True
    for command in reversed([command for command in commands if id(command) not in hidden]):
        reaches = (reaches or not command.is_piped) and not command.is_redirected
        if reaches:
            shown.append(command)
        reaches = reaches and not _swallows(command)
    return shown[::-1]


def _swallows(command: Command) -> bool:
    quiet = command.program in SEARCHERS and command.has_option(
        "qclL", "--quiet", "--count", "--files-with-matches"
    )
    takes_it = "--password-stdin" in command.arguments or "--with-token" in command.arguments
    return (
        quiet
        or takes_it
        or command.program in ("wc", "sha256sum", "shasum", "md5sum", "pbcopy", "xclip")
    )


def files_shown(command: Command) -> list[str]:
    program = command.program
    if program in _PRINTERS:
        own = (
            []
            if program in ("tee", "tr")
            else [word.removeprefix("if=") for word in command.operands]
        )
        return [word for word in own if not word.startswith("of=")] + command.inputs
    if program in SCRIPT_FIRST:
        silent = _swallows(command) or (program in ("sed", "perl") and command.edits_in_place)
        return [] if silent else command.files_after_script + command.inputs
    if command.git_arguments[:1] in (["show"], ["diff"], ["blame"], ["cat-file"]):
        listed = command.has_option("", "--stat", "--name-only", "--name-status", "--quiet")
        return (
            []
            if listed
            else [
                word.rpartition(":")[2] for word in command.operands if word[:2] not in (":!", ":^")
            ]
        )
    if program.startswith(_INTERPRETERS):
        code = " ".join([*command.operands, command.stdin])
        return (
            re.findall(_OPENS, code)
            if "(" in code and ("print" in code or "log" in code or "puts" in code)
            else []
        )
    return command.inputs if program in ("xargs", "") else []


def secret_shown(command: Command) -> str | None:
    """The variable or the command that gives a credential away."""
    program, names = command.program, []
    if program in ("echo", "printf") and command.expands and not command.is_piped:
        names = re.findall(r"\$(?:\{(?=\w+(?:\}|:?-)))?(\w+)", " ".join(command.arguments))
    elif program == "printenv" and command.operands:
        names = command.operands
    elif (
        program in ("env", "printenv", "set", "export")
        and command.arguments in ([], ["-p"])
        and not command.is_piped
    ):
        names = [name for name, value in sorted(os.environ.items()) if len(value) >= 8]
    elif program in ("gh", "gcloud", "az", "aws", "git", "heroku", "kubectl"):
        line = " ".join([program, *command.arguments, ""])
        return next((text for text in _TOKEN_COMMANDS if line.startswith(text + " ")), None)
    return next((f"${name}" for name in names if re.search(_SECRET_NAME, name)), None)
