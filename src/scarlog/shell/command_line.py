"""A command line as the texts that a `command` guard is tried on."""

from functools import cached_property

from scarlog.base.timed_regex import find_all
from scarlog.shell.command import SEARCHERS, Command

_PROSE_FLAGS = (
    *("-m", "-am", "--message", "--notes"),
    *("-b", "--body", "-t", "--title"),
    *("--grep", "-S", "-G"),
)
_TAKE_ONLY_PROSE = ("echo", "printf", "scarlog", "which", "type", "man", "command")
_READ_PROSE_FROM_STDIN = ("cat", "tee", "git", "gh", *SEARCHERS)
_JOINERS_IN_A_REGEX = ("&&", ";", r"\|", "[|]")


class _Spelling:
    """A command on one line. `prose` are the spans that are mere text, such as a commit message."""

    def __init__(self, text: str, prose: list[tuple[int, int]]) -> None:
        self.text = text
        self.prose = prose

    def is_prose_at(self, position: int) -> bool:
        return any(start <= position < end for start, end in self.prose)


class CommandLine:
    def __init__(self, text: str, commands: list[Command]) -> None:
        self.text = text
        self._commands = commands

    def matches(self, regex: str) -> bool:
        """Whether a match starts in one of the commands, and not in mere text. Raises TooSlow.

        A regex that itself holds `&&`, `;` or an escaped `|` is also tried on the whole line.
        """
        spellings = self._single_commands
        if len(self._commands) > 1 and any(joiner in regex for joiner in _JOINERS_IN_A_REGEX):
            spellings = [*spellings, self._whole_line]
        for index, match in find_all(regex, [spelling.text for spelling in spellings]):
            if not spellings[index].is_prose_at(match.start()):
                return True
        return False

    @cached_property
    def _single_commands(self) -> list[_Spelling]:
        spellings = []
        for command in self._commands:
            for start, words in command.spellings():
                spellings.append(_spelling(command, start, words))
                if command.outputs or command.stdin:
                    spellings.append(_spelling(command, start, words, with_streams=True))
        return spellings

    @cached_property
    def _whole_line(self) -> _Spelling:
        text = ""
        prose = []
        for command in self._commands:
            spellings = command.spellings()
            start, words = spellings[0] if spellings else (0, [])
            part = _spelling(command, start, words)
            for first, last in part.prose:
                prose.append((len(text) + first, len(text) + last))
            operator = command.operator.strip() or ";"
            text += f"{part.text} {operator} "
        return _Spelling(text.removesuffix(" ; "), prose)


def _spelling(
    command: Command, start: int, words: list[str], with_streams: bool = False
) -> _Spelling:
    """`words` are the command's from `start`. Its streams are its redirections and its input."""
    prose_words = {position - start for position in _prose_positions(command)}
    words = list(words)
    if with_streams:
        for sign, file in command.outputs:
            words += [sign, file]
    if with_streams and command.stdin:
        if command.program in _READ_PROSE_FROM_STDIN:
            prose_words.add(len(words))
        words.append(command.stdin)
    spans = []
    offset = 0
    for position, word in enumerate(words):
        if position in prose_words:
            spans.append((offset - 1, offset + len(word)))  # with the space before it
        offset += len(word) + 1
    return _Spelling(" ".join(words).replace("\n", " "), spans)


def _prose_positions(command: Command) -> set[int]:
    """Which of the command's words are mere text."""
    positions = set(command.nested_words)  # the commands in them are tried one by one
    for position in range(command.first_argument, len(command.words)):
        if _is_prose(command, command.words[position - 1], command.words[position]):
            positions.add(position)
    return positions


def _is_prose(command: Command, previous: str, word: str) -> bool:
    if command.program in _TAKE_ONLY_PROSE:
        return True
    if command.program in SEARCHERS or command.git_subcommand == "grep":
        return not word.startswith("-") or previous in ("-e", "--")
    if command.program in ("git", "gh", "glab"):
        return " " in word and (previous in _PROSE_FLAGS or word.startswith(_PROSE_FLAGS))
    return False
