"""Reading the words, redirections and operators of a POSIX shell's command line."""

from __future__ import annotations

from scarlog.shell.command import Command
from scarlog.shell.reader import Reader

# In both lists, a token comes before the shorter ones that it starts with.
_OPERATORS = ("&&", "||", "|&", ";;", ";", "|", "&", "\n", "(", ")")
_REDIRECTS = ("&>>", "<<<", "<<-", "&>", ">>", ">|", ">&", "<<", "<&", "<>", ">", "<")
_PROCESS_SUBSTITUTIONS = ("<(", ">(")
_LINE_CONTINUATION = "\\\n"
_ENDS_WORD = " \t\r\n;&|()<>"
_ESCAPED_IN_DOUBLE_QUOTES = '"\\$`'


class PosixReader(Reader):
    def __init__(self, text: str, depth: int, position: int = 0) -> None:
        super().__init__(text, depth, position)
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
        return commands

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

    def _read_word(self) -> str:
        """One word, without its quotes and escapes."""
        text = self.text
        start = self.position
        may_nest = self.may_nest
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
            commands = PosixReader(self._read_between("`", "`"), self.depth + 1).read_commands()
        else:
            inner = PosixReader(self.text, self.depth + 1, position=start + len("$("))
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
