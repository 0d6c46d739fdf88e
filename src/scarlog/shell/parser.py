"""Splitting a shell command line into the simple commands that it runs. Nothing is expanded, and nothing fails:
text that is not valid shell is read as far as it goes.
"""

from __future__ import annotations

import os

from scarlog.shell.command import Command

_MAX_DEPTH = 12
_OPERATORS = ("&&", "||", "|&", ";;", ";", "|", "&", "\n", "(", ")")
_REDIRECTS = ("&>>", "<<<", "<<-", "&>", ">>", ">|", ">&", "<<", "<&", "<>", ">", "<")
_ENDS_WORD = " \t\r\n;&|()<>"


def parse(text: str, cwd: str = "") -> list[Command]:
    """Every command, those inside `$(...)`, `sh -c` and `eval` included, in the order in which they start."""
    commands = _Parser(text.replace("\0", ""), 0).run()
    for command in commands:
        command.cwd = cwd
        if command.program in ("cd", "pushd") and command.operands:
            cwd = command.locate(command.operands[0])
        elif command.program == "cd":
            cwd = os.path.expanduser("~")
    return commands


class _Parser:
    def __init__(self, text: str, depth: int, at: int = 0) -> None:
        self.text, self.depth, self.at = text, depth, at
        self._command = Command()
        self._here_documents: list[tuple[Command, str]] = []

    def run(self, inside: bool = False) -> list[Command]:
        """`inside` a substitution, stop after the bracket that closes it."""
        text, found, brackets = self.text, [self._command], 0
        while self.at < len(text):
            char = text[self.at]
            if char in " \t\r" or text.startswith("\\\n", self.at):
                self.at += 1 + (char == "\\")
            elif char == "#":
                self.at = self._find("\n")
            elif char not in _ENDS_WORD or text.startswith(("<(", ">("), self.at):
                word = self._word()
                if word.isdigit() and text.startswith(("<", ">"), self.at):
                    self._redirect(word)
                else:
                    self._command.words.append(word)
            elif text.startswith(_REDIRECTS, self.at):
                self._redirect("")
            else:
                operator = self._take(_OPERATORS)
                brackets += (operator == "(") - (operator == ")")
                if inside and brackets < 0:
                    break
                if operator == "\n":
                    self._read_here_documents()
                self._command.then, self._command = operator, Command()
                found.append(self._command)
        return self._opened([c for c in found if c.words or c.inputs or c.outputs or c.inner])

    def _opened(self, commands: list[Command]) -> list[Command]:
        opened = []
        for before, command in zip([None, *commands], commands, strict=False):
            command.unwrap(before if before and before.is_piped else None)
            opened += [*command.inner, command]
            for script in command.scripts() if self.depth < _MAX_DEPTH else ():
                opened += _Parser(script, self.depth + 1).run()
        return opened

    def _find(self, what: str) -> int:
        position = self.text.find(what, self.at)
        return len(self.text) if position < 0 else position

    def _take(self, options: tuple[str, ...]) -> str:
        found = next(option for option in options if self.text.startswith(option, self.at))
        self.at += len(found)
        return found

    def _through(self, closer: str, skip: int = 1) -> str:
        """The text from here to the closer, without the first `skip` characters."""
        start = self.at = self.at + skip
        end = self._find(closer)
        self.at = end + len(closer)
        return self.text[start:end]

    def _word(self) -> str:
        text, parts, quoted = self.text, [], False
        while self.at < len(text):
            char, pair = text[self.at], text[self.at : self.at + 2]
            if text.startswith("$((", self.at):
                parts.append(self._through("))", 0) + "))")
            elif self.depth < _MAX_DEPTH and (
                char == "`" or pair == "$(" or (pair in ("<(", ">(") and not quoted)
            ):
                parts.append(self._substitution())
            elif char == "\\":
                parts.append(
                    ""
                    if pair == "\\\n"
                    else pair
                    if quoted and pair[1:] not in '"\\$`'
                    else pair[1:]
                )
                self.at += 2
            elif not quoted and (char == "'" or pair == "$'"):
                parts.append(self._through("'", 1 + (char == "$")))
            elif not quoted and char in _ENDS_WORD and (parts or pair not in ("<(", ">(")):
                break
            else:
                quoted ^= char == '"'
                parts.append("" if char == '"' else char)
                self._command.expands |= char == "$"
                self.at += 1
        return "".join(parts)

    def _substitution(self) -> str:
        start = self.at
        if self.text[start] == "`":
            self._command.inner += _Parser(self._through("`"), self.depth + 1).run()
        else:
            inner = _Parser(self.text, self.depth + 1, start + 2)
            self._command.inner += inner.run(inside=True)
            self.at = inner.at
        self._command.prose.add(len(self._command.words))  # its commands are judged one by one
        return self.text[start : self.at]

    def _redirect(self, stream: str) -> None:
        operator, command = self._take(_REDIRECTS), self._command
        while self.text.startswith((" ", "\t"), self.at):
            self.at += 1
        target = self._word()
        if operator == "<<<":
            command.stdin += target + "\n"
        elif operator.startswith("<<"):
            self._here_documents.append((command, target))
        elif operator == "<":
            command.inputs.append(target)
        elif "<" not in operator and not (operator == ">&" and (target.isdigit() or target == "-")):
            command.outputs.append((stream + operator, target))

    def _read_here_documents(self) -> None:
        for command, end in self._here_documents:
            lines = []
            while self.at < len(self.text) and (line := self._through("\n", 0)).strip() != end:
                lines.append(line + "\n")
            command.stdin += "".join(lines)
        self._here_documents.clear()
