"""Reading the words, redirections and operators of a PowerShell command line."""

from __future__ import annotations

import re

from scarlog.shell.cmdlets import ARRAY_COMMA, is_method, translate
from scarlog.shell.command import POWERSHELL, Command
from scarlog.shell.reader import Reader

# A token comes before the shorter ones that it starts with.
_OPERATORS = ("&&", "||", ";", "|", "&", "\n", "{", "}", ")")
_GROUP_OPENERS = ("$(", "@(", "@{", "(")
_SPACES = " \t\r\u00a0"
_ENDS_WORD = _SPACES + "\n;&|{})"
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
# PowerShell takes typographic quotes for plain ones.
_SINGLE_QUOTES = "'\u2018\u2019"
_DOUBLE_QUOTES = '"\u201c\u201d'
_STARTS_EXPRESSION = _SINGLE_QUOTES + _DOUBLE_QUOTES + "$@([!-+"

_REDIRECT = re.compile(r"([1-6*]?)(>&[12]|>>?)[ \t]*")
_CONTINUATION = re.compile(r"`\r?\n")
_PIPE_ON_NEXT_LINE = re.compile(r"\n[ \t]*(?=\|)")
_HERE_STRING = re.compile(r"""@(['"])[ \t]*\r?\n""")
_ASSIGNMENT = re.compile(
    r"(?:\[[\w.\[\]]+\])?\$\{?([\w:.]+)\}?"  # a type, and the variable
    r"(?:\[[^\]\n]{0,200}\]|, *\$\w+)*[ \t]*[-+]?="  # an index, or more variables
)
_BEFORE_A_COMMAND = re.compile(r"(?i)(?:return|\$\w+ +in) +")  # the second is from `foreach`
_HASH_KEY = re.compile(r"""(?:[\w-]+|'[^'\n]*'|"[^"\n]*")[ \t]*=""")
_ENVIRONMENT_PREFIX = re.compile(r"(?i)\$(\{?)env:")


class PowerShellReader(Reader):
    def __init__(self, text: str, depth: int, position: int = 0) -> None:
        super().__init__(text, depth, position)
        self._command = Command(POWERSHELL)  # the one that is being read
        self.literals: list[str] = []  # the statements that are nothing but a value

    def read_commands(self, closer: str = "") -> list[Command]:
        """Read to the end, or in a group to the bracket that closes it."""
        commands: list[Command] = []
        open_braces = 0
        while self.position < len(self.text):
            self._command = command = Command(POWERSHELL)
            piped_from = commands[-1] if commands and commands[-1].is_piped else None
            operator = self._read_statement(piped_from, in_table=closer == "}" and not open_braces)
            if command.words or command.outputs:
                commands.append(command)
            if operator == closer and not open_braces:
                break
            if operator == "{":
                open_braces += 1
            elif operator == "}" and open_braces:
                open_braces -= 1
            command.operator = ";" if operator in ("{", "}", ")") else operator
        return commands

    def _read_statement(self, piped_from: Command | None, in_table: bool) -> str:
        """Read one command or expression, and return the operator after it, if any."""
        command = self._command
        self._skip_blanks()
        if in_table:
            self._read_match(_HASH_KEY)
        self._read_match(_BEFORE_A_COMMAND)
        assignment = self._read_match(_ASSIGNMENT)
        self._skip_blanks()
        is_called = self._is_at(("&", ". ")) and not self._is_at("&&")
        if is_called:
            self.position += 1
        first = self.text[self.position : self.position + 1]
        is_expression = not is_called and (first in _STARTS_EXPRESSION or first.isdigit())
        operator = self._read_words()
        if assignment and assignment[1].lower().startswith("env:") and is_expression:
            name = assignment[1].partition(":")[2].upper()
            command.words = ["export", f"{name}={' '.join(command.words)}"]
            is_expression = False
        elif is_expression and len(command.words) == 1 and not command.substitutions:
            self.literals.append(command.words[0])
        command.is_assigned = bool(assignment)
        if command.words:
            translate(command, is_expression, piped_from)
        return operator

    def _read_words(self) -> str:
        words = self._command.words
        while self._skip_blanks():
            if redirect := self._read_match(_REDIRECT):
                self._read_redirect_target(*redirect.groups())
            elif self._is_at("--% "):  # the rest of the line goes to the program as it is
                self.position += len("--% ")
                end = self._find("\n")
                words += self.text[self.position : end].replace('"', "").split()
                self.position = end
            elif self._read_match(_PIPE_ON_NEXT_LINE):
                continue
            elif self._is_at("\n") and words and words[-1].endswith(ARRAY_COMMA):
                self.position += 1
            elif self._is_at(_OPERATORS):
                return self._read_token(_OPERATORS)
            else:
                word = self._read_word()
                if words and ARRAY_COMMA in (words[-1][-1:], word[:1]):
                    words[-1] += word
                else:
                    words.append(word)
        return ""

    def _read_match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.position)
        if found:
            self.position = found.end()
        return found

    def _skip_blanks(self) -> bool:
        """Comments too. Returns whether any text is left."""
        while self.position < len(self.text):
            if self.text[self.position] in _SPACES:
                self.position += 1
            elif self._is_at("<#"):
                self._read_between("<#", "#>")
            elif self._is_at("#"):
                self.position = self._find("\n")
            elif not self._read_match(_CONTINUATION):
                return True
        return False

    def _read_redirect_target(self, stream: str, sign: str) -> None:
        if sign.startswith(">&"):  # as in `2>&1`
            return
        file = self._read_word().replace(ARRAY_COMMA, ",")
        if file.lower() in ("$null", "nul"):
            file = "/dev/null"
        self._command.outputs.append((stream.replace("*", "&") + sign, file))

    def _read_word(self) -> str:
        """One word, without its quotes and escapes."""
        if here_string := self._read_match(_HERE_STRING):
            return self._read_here_string(here_string[1])
        start = self.position
        parts = []
        while self.position < len(self.text):
            char = self.text[self.position]
            if char in _SINGLE_QUOTES:
                parts.append(self._read_single_quoted())
            elif char in _DOUBLE_QUOTES:
                parts.append(self._read_double_quoted())
            elif char == "(" and is_method(self.text[start : self.position]):
                break  # so its arguments are the next word
            elif self.may_nest and self._is_at(_GROUP_OPENERS):
                parts.append(self._read_group())
            elif char in _ENDS_WORD or _CONTINUATION.match(self.text, self.position):
                break
            elif char == ",":
                parts.append(ARRAY_COMMA)
                self.position += 1
            else:
                parts.append(self._read_expandable())
        return "".join(parts)

    def _read_here_string(self, quote: str) -> str:
        self.position -= 1  # an empty one is closed on the next line
        return self._read_until(f"\n{quote}@")[1:].removesuffix("\r")

    def _read_single_quoted(self) -> str:
        self.position += 1
        parts = []
        while self.position < len(self.text) and not self._read_closing_quote(_SINGLE_QUOTES):
            parts.append(self.text[self.position])
            self.position += 1
        return "".join(parts)

    def _read_double_quoted(self) -> str:
        self.position += 1
        parts = []
        while self.position < len(self.text) and not self._read_closing_quote(_DOUBLE_QUOTES):
            if self.may_nest and self._is_at("$("):
                parts.append(self._read_group())
            else:
                parts.append(self._read_expandable())
        return "".join(parts)

    def _read_closing_quote(self, quotes: str) -> bool:
        """Two quotes stand for one. Of those, only the first is read."""
        if self.text[self.position] not in quotes:
            return False
        self.position += 1
        return not self._is_at(tuple(quotes))

    def _read_expandable(self) -> str:
        """A character or an escape. `$env:NAME` becomes `$NAME`, as in a POSIX shell."""
        char = self.text[self.position]
        if char == "`":
            escaped = self.text[self.position + 1 : self.position + 2]
            self.position += 2
            return _ESCAPES.get(escaped, escaped)
        if char == "$":
            self._command.has_expansion = True
            if prefix := self._read_match(_ENVIRONMENT_PREFIX):
                return "${" + self._read_until("}") + "}" if prefix[1] else "$"
            if self._is_at("${"):
                return self._read_until("}") + "}"
        self.position += 1
        return char

    def _read_group(self) -> str:
        """Add the commands inside it to the current one, and return its text as typed.

        A group of nothing but values, such as `@('a', 'b')`, gives those instead.
        """
        start = self.position
        is_table = self._read_token(_GROUP_OPENERS) == "@{"
        inner = PowerShellReader(self.text, self.depth + 1, self.position)
        commands = inner.read_commands(closer="}" if is_table else ")")
        self.position = inner.position
        if commands and len(inner.literals) == len(commands) and not is_table:
            self._command.has_expansion |= any(command.has_expansion for command in commands)
            return ARRAY_COMMA.join(inner.literals)
        self._command.substitutions += commands
        self._command.nested_words.add(len(self._command.words))
        return self.text[start : self.position]
