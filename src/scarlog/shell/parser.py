"""Splitting a command line into the simple commands that it runs.

Nothing is expanded, and nothing fails: text that is not valid shell is read as far as it goes.
"""

from __future__ import annotations

import os

from scarlog.shell.command import POSIX, POWERSHELL, Command, is_assignment
from scarlog.shell.posix import PosixReader
from scarlog.shell.reader import MAX_DEPTH
from scarlog.shell.scripts import extract_scripts


def parse(text: str, cwd: str = "", shell: str = POSIX) -> list[Command]:
    """Every command, in the order in which they start.

    That includes those inside `$(...)`, `sh -c` and `eval`.
    """
    return _parse(text.replace("\0", ""), shell, _Scope(cwd, {}), depth=0)


class _Scope:
    """What a shell's commands leave for its later ones."""

    def __init__(self, cwd: str, exported: dict[str, str]) -> None:
        self.cwd = cwd
        self.exported = exported  # replaced and never changed, since commands share it
        self._unexported: dict[str, str] = {}
        self._earlier_folders: list[str] = []

    def subshell(self) -> _Scope:
        return _Scope(self.cwd, self.exported)

    def apply(self, command: Command) -> None:
        program = command.program
        if program == "popd" or (program == "cd" and command.arguments == ["-"]):
            if self._earlier_folders:
                self.cwd = self._earlier_folders.pop()
        elif program == "cd" or (program == "pushd" and command.operands):
            self._earlier_folders.append(self.cwd)
            self.cwd = os.path.expanduser("~")
            if command.operands:
                self.cwd = command.locate(command.operands[0])
        elif program == "export" or (program == "declare" and command.has_option(letters="x")):
            names = self._unexported.keys() & command.operands
            known = {name: self._unexported[name] for name in names}
            self.exported = self.exported | known | _assignments(command.operands)
        elif program == "unset":
            names = self.exported.keys() - command.operands
            self.exported = {name: self.exported[name] for name in names}
        elif not program:
            self._unexported.update(_assignments(command.words))


def _assignments(words: list[str]) -> dict[str, str]:
    parts = [word.partition("=") for word in words if is_assignment(word)]
    return {name: value for name, _, value in parts}


def _parse(text: str, shell: str, scope: _Scope, depth: int) -> list[Command]:
    if shell == POWERSHELL:
        from scarlog.shell.powershell import PowerShellReader

        return _with_nested(PowerShellReader(text, depth).read_commands(), scope, depth)
    return _with_nested(PosixReader(text, depth).read_commands(), scope, depth)


def _with_nested(commands: list[Command], scope: _Scope, depth: int) -> list[Command]:
    """The commands unwrapped, each after its substitutions and before the scripts that it runs."""
    found = []
    previous = None
    scopes = [scope]
    for command in commands:
        if command.words or command.inputs or command.outputs or command.substitutions:
            command.unwrap()
            if previous and previous.is_piped and not command.stdin:
                command.stdin = previous.printed
            found += _with_its_nested(command, scopes[-1], depth)
            previous = command
        if command.operator == "(":
            scopes.append(scopes[-1].subshell())
        elif command.operator == ")" and len(scopes) > 1:  # a pattern of `case` has no opener
            scopes.pop()
    return found


def _with_its_nested(command: Command, scope: _Scope, depth: int) -> list[Command]:
    command.cwd = scope.cwd
    command.variables = scope.exported
    if own_variables := _assignments(command.words[: command.first_argument]):
        command.variables = scope.exported | own_variables
    if command.substitutions:
        command.substitutions = _with_nested(command.substitutions, scope.subshell(), depth + 1)
    found = [*command.substitutions, command]
    if depth < MAX_DEPTH:
        for text, shell in extract_scripts(command):
            inner = scope if command.program == "eval" else _Scope(scope.cwd, command.variables)
            found += _parse(text, shell, inner, depth + 1)
    scope.apply(command)
    return found
