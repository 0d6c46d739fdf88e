"""What stays the same when an error recurs: its words, without paths, lines, ids and times."""

import re

from scarlog.matching.words import split_words

COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")

_BLANK = "#"
_ANY_NUMBER = "0"  # stands in for text that varies, so that it is blanked as numbers are

# The name that make or a shell puts before its message. It differs from machine to machine.
_PROGRAM_PREFIX = re.compile(
    r"^\s*(?:"
    r"g?make(?:\[\d+\])?:"  # make[2]:
    r"|\S{0,40}\b(?:ba|da|z)?sh:(?: line)?(?: ?\d+:)?"  # /bin/bash: line 1:
    r"|\(eval\):\d+:"  # zsh
    r")"
)
_VARYING_TEXT = re.compile(
    r"""(["'])(?:[A-Za-z]:)?[/\\][^"']*\1"""  # an absolute path in quotes
    r"|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b"  # a UUID
    r"|\bline \d+"
    r"|\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +(?:\d\d? )?)?"  # a date
    r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[ /]+\d+"
    r"|(?<=\d) (?:[nµm]?s|seconds?|minutes?|[AP]M|UTC|GMT)\b"  # the unit or zone of a time
)
_CHUNK = re.compile(r"""[^\s'"`‘’“”()\[\]{}<>,;=]+""")
# Headers are left out: a missing `zlib.h` and a missing `png.h` are different errors.
_FILE = re.compile(
    r"\.(?:pyi?|[cm]?[jt]sx?|rs|c|cc|cpp|o|go|java|kt|rb|php|cs|swift|sh|"
    r"json|ya?ml|toml|txt|csv|log|sql|db|tmp)[:.\d]*$"
    r"|\.[a-z]+:\d"  # any file with a line number
    r"|^(?:GNUm|M|m)akefile:\d"
)
_ASCII_WORD = r"[A-Za-z0-9]+"  # so that a number ends where text in another script starts
_NUMBER_OR_ID = re.compile(r"\d|^[0-9a-f]{8,}$")
_NAME_WITH_DIGITS = re.compile(r"(?:TS|CS|E)\d{4,5}|[iuf](?:8|16|32|64|128)")  # TS2345, u32
_BEFORE_A_STATUS = ("status", "statuscode", "http", "code", "error")

_COMMON_WORDS_TEXT = """
a an the is are was to be of in on at for with and not no it e error errors err fatal exception
assert assertion assertionerror failed failure failures fail fails failing exit exited code status
test tests passed true false none null undefined expected expect actual received got values value
equal equals strictly deep strict strictequal tobe toequal left right ok stop command returned non
zero result self syntax syntaxerror invalid unexpected token mismatched types type traceback most
recent call last build warning warnings unknown something went occurred happened internal
unhandled uncaught problem problems issue bug crash crashed crashes broken does doesn t did work
works working has have there some when while cannot could unable process completed compilation
"""
_COMMON_WORDS = frozenset([_BLANK, *_COMMON_WORDS_TEXT.split()])
_BUILT_IN_ERROR = re.compile(
    r"(?:key|value|type|index|name|attribute|runtime|os|io|import|range|reference|timeout"
    r"|modulenotfound|filenotfound|permission|connection|operational|validation)error"
    r"|(?:runtime|nullpointer|illegalargument|illegalstate|io)exception"
)
# Whole messages that unrelated failures share. They count only with what they are about.
_STOCK_MESSAGES = (
    {"such", "file", "or", "directory"},
    {"file", "found"},
    {"permission", "denied"},
    {"access", "denied"},
    {"timed", "out"},
    {"time", "out"},
)
_LONG_WORD_BYTES = 8  # such a word, like ECONNREFUSED, is specific by itself


def normalise_error(line: str) -> str:
    """The line's words in lower case, with a space at each end.

    Each stretch that varies from run to run becomes one `#`.
    """
    words = [_BLANK]  # so that a place or a time in front is dropped
    for word in _words_in(line):
        if not _NUMBER_OR_ID.search(word) or _NAME_WITH_DIGITS.fullmatch(word):
            words.append(word.casefold())
        elif _is_status(words, word):
            words.append(word)
        elif words[-1] != _BLANK:
            words.append(_BLANK)
    return f" {' '.join(words[1:])} "


def _words_in(line: str) -> list[str]:
    """The line's words, with a number in the place of each path, UUID and date."""
    line = _PROGRAM_PREFIX.sub("", line)
    line = _VARYING_TEXT.sub(f" {_ANY_NUMBER} ", line)
    words = []
    for chunk in _CHUNK.findall(line.replace("::", " ")):
        if _is_path(chunk):
            words.append(_ANY_NUMBER)
        else:
            words += split_words(chunk, also=_ASCII_WORD)
    return words


def _is_path(chunk: str) -> bool:
    if "/" in chunk and not chunk.startswith("@"):  # `@shop/cart` is an npm package
        return True
    return "\\" in chunk or _FILE.search(chunk) is not None


def _is_status(before: list[str], word: str) -> bool:
    """Whether the word is a status such as 404, which tells one error from another.

    A process's exit status does not count, since it only says that the process failed.
    """
    if len(word) != 3 or not word.isdigit():
        return False
    return before[-1] in _BEFORE_A_STATUS and "exit" not in before[-3:]


def distinctive_words(phrases: tuple[str, ...]) -> list[str]:
    """The words that not every failure has, the longest first."""
    uncommon = set(" ".join(phrases).split()) - _COMMON_WORDS
    words = [word for word in uncommon if not re.fullmatch(r"e?\d+", word)]
    return sorted(words, key=lambda word: (-len(word), word))


def is_specific(phrases: tuple[str, ...]) -> bool:
    """Whether finding these again is evidence of the same error.

    `AssertionError` and `assert 4 == 3` are not.
    """
    words = distinctive_words(phrases)
    if set(words) in _STOCK_MESSAGES:
        return False
    if len(words) != 1:
        return len(words) > 1
    [word] = words
    return len(word.encode()) >= _LONG_WORD_BYTES and not _BUILT_IN_ERROR.fullmatch(word)
