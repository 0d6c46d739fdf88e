"""Splitting a shell command line into the simple commands that it runs.

Nothing is expanded, and nothing fails: text that is not valid shell is read as far as it goes.
"""

from __future__ import annotations

import os

from scarlog.shell.command import Command

_MAX_DEPTH = 12  # of substitutions and scripts inside each other
# In both lists, a token comes before the shorter ones that it starts with.
_OPERATORS = ("&&", "||", "|&", ";;", ";", "|", "&", "\n", "(", ")")
_REDIRECTS = ("&>>", "<<<", "<<-", "&>", ">>", ">|", ">&", "<<", "<&", "<>", ">", "<")
_PROCESS_SUBSTITUTIONS = ("<(", ">(")
_LINE_CONTINUATION = "\\\n"
_ENDS_WORD = " \t\r\n;&|()<>"
_ESCAPED_IN_DOUBLE_QUOTES = '"\\$`'


def parse(text: str, cwd: str = "") -> list[Command]:
    """Every command, in the order in which they start.

    That includes those inside `$(...)`, `sh -c` and `eval`.
    """
    commands = _Parser(text.replace("\0", ""), depth=0).read_commands()
    for command in commands:
        command.cwd = cwd
        if command.program in ("cd", "pushd") and command.operands:
            cwd = command.locate(command.operands[0])
        elif command.program == "cd":
            cwd = os.path.expanduser("~")
    return commands


class _Parser:
    """Each `read` method moves `position` past what it reads."""

    def __init__(self, text: str, depth: int, position: int = 0) -> None:
        self.text = text
        self.depth = depth
        self.position = position
        self._command = Command()  # the one that is being read
        self._pending_here_documents: list[tuple[Command, str]] = []  # each with its delimiter

    def read_commands(self, in_substitution: bool = False) -> list[Command]:
        """Read to the end, or in a substitution to the bracket that closes it."""
        commands = [self._command]
        open_brackets = 0
        while operator := self._read_command():
            if operator == "(":
                open_brackets += 1
            elif operator == ")":
                open_brackets -= 1
            elif operator == "\n":
                self._read_here_documents()
            if in_substitution and open_brackets < 0:
                break
            self._command.operator = operator
            self._command = Command()
            commands.append(self._command)
        return self._with_nested(commands)

    def _read_command(self) -> str:
        """Read one command's words and redirections, and return the operator after it, if any."""
        while self.position < len(self.text):
            char = self.text[self.position]
            if char in " \t\r":
                self.position += 1
            elif self._is_at(_LINE_CONTINUATION):
                self.position += len(_LINE_CONTINUATION)
            elif char == "#":
                self.position = self._find("\n")
            elif char not in _ENDS_WORD or self._is_at(_PROCESS_SUBSTITUTIONS):
                word = self._read_word()
                if word.isdigit() and self._is_at(("<", ">")):
                    self._read_redirect(descriptor=word)
                else:
                    self._command.words.append(word)
            elif self._is_at(_REDIRECTS):
                self._read_redirect()
            else:
                return self._read_token(_OPERATORS)
        return ""

    def _with_nested(self, commands: list[Command]) -> list[Command]:
        """The commands unwrapped, each after its substitutions and before the scripts it runs."""
        found = []
        previous = None
        for command in commands:
            if not (command.words or command.inputs or command.outputs or command.substitutions):
                continue
            command.unwrap()
            if previous and previous.is_piped and not command.stdin:
                command.stdin = previous.printed
            found += command.substitutions
            found.append(command)
            if self.depth < _MAX_DEPTH:
                for script in command.extract_scripts():
                    found += _Parser(script, self.depth + 1).read_commands()
            previous = command
        return found

    def _is_at(self, prefix: str | tuple[str, ...]) -> bool:
        return self.text.startswith(prefix, self.position)

    def _find(self, wanted: str) -> int:
        """Where it next stands, or else the end of the text."""
        position = self.text.find(wanted, self.position)
        return len(self.text) if position < 0 else position

    def _read_token(self, tokens: tuple[str, ...]) -> str:
        token = next(filter(self._is_at, tokens))
        self.position += len(token)
        return token

    def _read_until(self, closer: str) -> str:
        """Read past the closer, and return the text before it."""
        start = self.position
        end = self._find(closer)
        self.position = end + len(closer)
        return self.text[start:end]

    def _read_between(self, opener: str, closer: str) -> str:
        self.position += len(opener)
        return self._read_until(closer)

    def _read_word(self) -> str:
        """One word, without its quotes and escapes."""
        text = self.text
        start = self.position
        may_nest = self.depth < _MAX_DEPTH
        in_quotes = False  # double ones
        parts = []
        while self.position < len(text):
            char = text[self.position]
            pair = text[self.position : self.position + 2]
            opens_process = not in_quotes and pair in _PROCESS_SUBSTITUTIONS
            if pair == "$(" and self._is_at("$(("):  # arithmetic
                parts.append(self._read_until("))") + "))")
            elif may_nest and (char == "`" or pair == "$(" or opens_process):
                parts.append(self._read_substitution())
            elif char == "\\":
                parts.append(_unescaped(pair, in_quotes))
                self.position += 2
            elif char == '"':
                in_quotes = not in_quotes
                self.position += 1
            elif not in_quotes and char == "'":
                parts.append(self._read_between("'", "'"))
            elif not in_quotes and pair == "$'":
                parts.append(self._read_between("$'", "'"))
            elif opens_process and self.position == start:
                # It is nested too deeply to be parsed, and an empty word would not move us on.
                parts.append(char)
                self.position += 1
            elif not in_quotes and char in _ENDS_WORD:
                break
            else:
                if char == "$":
                    self._command.has_expansion = True
                parts.append(char)
                self.position += 1
        return "".join(parts)

    def _read_substitution(self) -> str:
        """Add the commands inside it to the current one, and return its text as typed."""
        start = self.position
        if self._is_at("`"):
            commands = _Parser(self._read_between("`", "`"), self.depth + 1).read_commands()
        else:
            inner = _Parser(self.text, self.depth + 1, position=start + len("$("))
            commands = inner.read_commands(in_substitution=True)
            self.position = inner.position
        self._command.substitutions += commands
        self._command.nested_words.add(len(self._command.words))
        return self.text[start : self.position]

    def _read_redirect(self, descriptor: str = "") -> None:
        """`descriptor` is the number before the operator, as in `2>`."""
        operator = self._read_token(_REDIRECTS)
        while self._is_at((" ", "\t")):
            self.position += 1
        target = self._read_word()
        is_duplication = operator == ">&" and (target.isdigit() or target == "-")  # as in `2>&1`
        if operator == "<<<":
            self._command.stdin += target + "\n"
        elif operator.startswith("<<"):
            self._pending_here_documents.append((self._command, target))
        elif operator == "<":
            self._command.inputs.append(target)
        elif "<" not in operator and not is_duplication:
            self._command.outputs.append((descriptor + operator, target))

    def _read_here_documents(self) -> None:
        for command, delimiter in self._pending_here_documents:
            lines = []
            while self.position < len(self.text):
                line = self._read_until("\n")
                if line.strip() == delimiter:
                    break
                lines.append(line + "\n")
            command.stdin += "".join(lines)
        self._pending_here_documents.clear()


def _unescaped(escape: str, in_quotes: bool) -> str:
    """What a backslash and the character after it stand for."""
    if escape == _LINE_CONTINUATION:
        return ""
    char = escape.removeprefix("\\")
    if in_quotes and char not in _ESCAPED_IN_DOUBLE_QUOTES:
        return escape
    return char
