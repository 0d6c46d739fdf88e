"""A command line as the texts that a `command` guard is tried on."""

from __future__ import annotations

import re
from functools import cached_property

from scarlog.base.timed_regex import find_all
from scarlog.shell.command import Command

_JOINERS_IN_A_REGEX = ("&&", ";", r"\|", "[|]")
# What would be syntax outside data: the dashes of an option, and the operators.
_SYNTAX = r"(?<![\w-])--?(?=\w)|[|;&]"
_NOT_SYNTAX = "\ufffd"

_Span = tuple[int, int]


class _Spelling:
    """A command on one line.

    `words` are the command's from `start`, or with no `start` a cmdlet's. Its streams are its
    redirections and its input.
    """

    def __init__(
        self, command: Command, start: int | None, words: list[str], with_streams: bool = False
    ) -> None:
        self._command = command
        self._start = start
        self._words = list(words)
        self._has_input = with_streams and bool(command.stdin)
        if with_streams:
            for sign, file in command.outputs:
                self._words += [sign, file]
        if self._has_input:
            self._words.append(command.stdin)
        self.text = " ".join(self._words).replace("\n", " ")

    @cached_property
    def parts(self) -> _Parts:
        from scarlog.shell.data_words import (
            data_in_input,
            data_in_words,
            looks_like_option,
            takes_only_data,
        )

        command = self._command
        nested = set()
        if self._start is None:
            positions = [n for n, word in enumerate(self._words) if word in command.data_values]
            data = {n: [(0, len(self._words[n]))] for n in positions}
        else:
            data = {n - self._start: spans for n, spans in data_in_words(command).items()}
            nested = {position - self._start for position in command.nested_words}
        if self._has_input:
            data[len(self._words) - 1] = data_in_input(command)
        keeps_options = takes_only_data(command)  # a rule may forbid `echo -e`
        parts = _Parts()
        for position, word in enumerate(self._words):
            spans = data.get(position, [])
            text = word.replace("\n", " ")
            if not (keeps_options and looks_like_option(word)):
                text = _without_syntax(text, spans)
            # The commands in a nested word are tried one by one.
            parts.add_word(text, [(0, len(word))] if position in nested else spans)
        return parts


class _WholeLine:
    def __init__(self, commands: list[Command]) -> None:
        self._pieces = []
        for command in commands:
            start: int | None
            start, words = (command.spellings() or [(0, [])])[0]
            if command.cmdlet_spellings:
                start, words = None, command.cmdlet_spellings[0]
            self._pieces.append((_Spelling(command, start, words), command.operator.strip() or ";"))
        texts = [f"{spelling.text} {operator}" for spelling, operator in self._pieces]
        self.text = " ".join(texts).removesuffix(" ;")

    @cached_property
    def parts(self) -> _Parts:
        parts = _Parts()
        for spelling, operator in self._pieces:
            parts.extend(spelling.parts)
            parts.add_word(operator, [])
        if self._pieces[-1][1] == ";":
            parts.words.pop()
        return parts


class _Parts:
    """A spelling in which data holds no option and no operator, and the spans that are not code."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self.skipped: list[_Span] = []  # in order
        self._offset = 0

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def add_word(self, word: str, skipped: list[_Span]) -> None:
        for start, end in skipped:
            # A match may start at the space before a word.
            self.skipped.append((self._offset + (start or -1), self._offset + end))
        self.words.append(word)
        self._offset += len(word) + 1

    def extend(self, other: _Parts) -> None:
        self.skipped += [(self._offset + start, self._offset + end) for start, end in other.skipped]
        self.words.append(other.text)
        self._offset += len(other.text) + 1

    def is_code_at(self, position: int) -> bool:
        from bisect import bisect_right

        before = bisect_right(self.skipped, position, key=lambda span: span[0])
        return not before or position >= self.skipped[before - 1][1]


def _without_syntax(word: str, data: list[_Span]) -> str:
    pieces = []
    done = 0
    for start, end in data:
        masked = re.sub(_SYNTAX, lambda found: _NOT_SYNTAX * len(found[0]), word[start:end])
        pieces += [word[done:start], masked]
        done = end
    return "".join(pieces) + word[done:]


class CommandLine:
    def __init__(self, text: str, commands: list[Command]) -> None:
        self.text = text
        self._commands = commands

    def matches(self, regex: str) -> bool:
        """Whether a match starts in one of the commands, and not in its data. Raises TooSlow.

        A regex that itself holds `&&`, `;` or an escaped `|` is also tried on the whole line.
        """
        spellings: list[_Spelling | _WholeLine] = list(self._single_commands)
        if len(self._commands) > 1 and any(joiner in regex for joiner in _JOINERS_IN_A_REGEX):
            spellings.append(self._whole_line)
        # Most commands match nothing, and need not be searched for data.
        found = find_all(regex, [spelling.text for spelling in spellings])
        if not found:
            return False
        candidates = [spellings[index].parts for index in {index for index, _ in found}]
        found = find_all(regex, [parts.text for parts in candidates])
        return any(candidates[index].is_code_at(match.start()) for index, match in found)

    @cached_property
    def _single_commands(self) -> list[_Spelling]:
        spellings = []
        for command in self._commands:
            for start, words in command.spellings():
                spellings.append(_Spelling(command, start, words))
                if command.outputs or command.stdin:
                    spellings.append(_Spelling(command, start, words, with_streams=True))
            spellings += [_Spelling(command, None, words) for words in command.cmdlet_spellings]
        return spellings

    @cached_property
    def _whole_line(self) -> _WholeLine:
        return _WholeLine(self._commands)
