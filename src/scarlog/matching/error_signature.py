"""What stays the same when an error comes again: its words, without paths, line numbers, ids and times."""

import re

from scarlog.matching.words import split_words

COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_BLANK = "#"
# Who is speaking, where that differs from run to run.
_SPEAKER = re.compile(
    r"^\s*(?:g?make(?:\[\d+\])?:|\S{0,40}\b(?:ba|da|z)?sh:(?: line)?(?: ?\d+:)?|\(eval\):\d+:)"
)
_VARIES = re.compile(
    r"""(["'])(?:[A-Za-z]:)?[/\\][^"']*\1|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\bline \d+|"""
    r"\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +(?:\d\d? )?)?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[ /]+\d+|"
    r"(?<=\d) (?:[nµm]?s|seconds?|minutes?|[AP]M|UTC|GMT)\b"
)
_CHUNK = re.compile(r"""[^\s'"`‘’“”()\[\]{}<>,;=]+""")
# Headers are left out: `zlib.h` and `png.h` are different things to lack.
_FILE = re.compile(
    r"\.(?:pyi?|[cm]?[jt]sx?|rs|c|cc|cpp|o|go|java|kt|rb|php|cs|swift|sh|json|ya?ml|toml|txt|csv|log|sql|db|tmp)"
    r"[:.\d]*$|\.[a-z]+:\d|^(?:GNUm|M|m)akefile:\d"
)
_ASCII_WORD = r"[A-Za-z0-9]+"  # so that a number ends where text in another script starts
_NAME_WITH_DIGITS = re.compile(r"(?:TS|CS|E)\d{4,5}|[iuf](?:8|16|32|64|128)")
_ID = re.compile(r"\d|^[0-9a-f]{8,}$")
_COMMON = """a an the is are was to be of in on at for with and not no it e error errors err fatal exception assert
assertion assertionerror failed failure failures fail fails failing exit exited code status test tests passed true false
none null undefined expected expect actual received got values value equal equals strictly deep strict strictequal tobe
toequal left right ok stop command returned non zero result self syntax syntaxerror invalid unexpected token mismatched
types type traceback most recent call last build warning warnings unknown something went"""
_COMMON_WORDS = frozenset([_BLANK, *_COMMON.split()])
_BUILT_IN = re.compile(
    r"(?:key|value|type|index|name|attribute|runtime|os|io|import|range|reference|timeout)error"
)


def normalise_error(line: str) -> str:
    """The line's words in lower case, with one `#` for each stretch that varies, and a space at each end."""
    words = [_BLANK]  # so that a place or a time in front is dropped
    for chunk in _CHUNK.findall(_VARIES.sub(" 0 ", _SPEAKER.sub("", line)).replace("::", " ")):
        is_path = ("/" in chunk and chunk[0] != "@") or "\\" in chunk or _FILE.search(chunk)
        for word in ["0"] if is_path else split_words(chunk, also=_ASCII_WORD):
            if not _ID.search(word) or _NAME_WITH_DIGITS.fullmatch(word):
                words.append(word.casefold())
            elif _is_status(words, word):
                words.append(word)
            elif words[-1] != _BLANK:
                words.append(_BLANK)
    return f" {' '.join(words[1:])} "


def _is_status(before: list[str], word: str) -> bool:
    """Status 404 and status 500 are different errors. A process's exit status only says that it failed."""
    is_number = len(word) == 3 and word.isdigit()
    return (
        is_number
        and before[-1] in ("status", "statuscode", "http", "code", "error")
        and "exit" not in before[-3:]
    )


def telling_words(phrases: tuple[str, ...]) -> list[str]:
    """The words that not every failure has, the longest first."""
    words = {word for phrase in phrases for word in phrase.split()} - _COMMON_WORDS
    return sorted(
        (word for word in words if not re.fullmatch(r"e?\d+", word)),
        key=lambda word: (-len(word), word),
    )


def is_specific(phrases: tuple[str, ...]) -> bool:
    """Whether finding these again is evidence of the same error. `AssertionError` or `assert 4 == 3` is none."""
    words = telling_words(phrases)
    return len(words) > 1 or any(
        len(word.encode()) >= 8 and not _BUILT_IN.fullmatch(word) for word in words
    )
