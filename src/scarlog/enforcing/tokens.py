"""Code of any language as tokens, and a run of tokens as a regex or an ast-grep pattern."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<text>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`)"""
    r"|(?P<comment>(?:^|(?<=\s))(?:\#(?![\[\w])|//|/\*).*)"
    r"|(?P<name>[^\W\d]\w*)"
    r"|(?P<number>\d[\w.]*)"
    r"|[=!]==?|[<>+\-*/|&:]=|&&|\|\||\?\?|\?\.|->|=>|::|\+\+|--|\S"
)
_INSIDE_A_COMMENT = r"\s*(?:\*(?:\s|/|$)|#(?!\[|include|define|if))"
_LONGEST_LINE = 300
_NAMES_IN_A_ROW = 4
_SPECIAL_IN_A_REGEX = r"[][\\.^$*+?(){}|]"

# Of the common languages. None of them tells one bug from another by itself.
KEYWORDS = frozenset(
    """and as async await break case catch class const continue def default defer del do elif else
    err except export extends false False final finally fn for from func function go if impl import
    in is let match mut new nil None not null or private protected pub public raise range return
    self Self static super switch this throw true True try type undefined var void while with
    yield""".split()  # noqa: SIM905
)
DOTS = (".", "?.", "::", "->")
OPENERS = ("(", "[", "{")
CLOSERS = (")", "]", "}")


class Token(NamedTuple):
    text: str
    line: int  # counted from 0
    is_name: bool  # and not a keyword
    follows_space: bool


def tokens_of(lines: Sequence[str]) -> list[Token]:
    """Without comments."""
    tokens = []
    for number, line in enumerate(lines):
        if len(line) > _LONGEST_LINE or re.match(_INSIDE_A_COMMENT, line):
            continue
        of_line = list(_tokens_in(line, number))
        if not _is_prose(of_line):
            tokens += of_line
    return tokens


def _tokens_in(line: str, number: int) -> Iterator[Token]:
    for found in _TOKEN.finditer(line):
        if found["comment"]:
            return
        is_name = bool(found["name"]) and found[0] not in KEYWORDS
        follows_space = found.start() == 0 or line[found.start() - 1].isspace()
        yield Token(found[0], number, is_name, follows_space)


def _is_prose(tokens: list[Token]) -> bool:
    """A line inside a docstring has names in a row, which code seldom has."""
    runs = groupby(tokens, key=lambda token: token.is_name)
    return any(is_name and len(list(run)) >= _NAMES_IN_A_ROW for is_name, run in runs)


def as_regex(tokens: Sequence[Token], any_variable: Collection[range] = ()) -> str:
    """`any_variable` are the runs of tokens that stand for any variable."""
    parts = _parts(tokens, any_variable)
    regex = r"\b" if _is_word(tokens[0].text[0]) else ""
    previous = None
    for token, is_variable in parts:
        if previous and token.follows_space:
            both_are_words = _is_word(previous.text[-1]) and _is_word(token.text[0])
            regex += r"\s+" if both_are_words else r"\s*"
        regex += r"[\w.]+" if is_variable else escaped(token.text)
        previous = token
    return regex + (r"\b" if _is_word(tokens[-1].text[-1]) else "")


def as_syntax(tokens: Sequence[Token], any_variable: Collection[range] = ()) -> str:
    names = iter("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    pattern = ""
    for token, is_variable in _parts(tokens, any_variable):
        if token.text == ")":
            pattern = pattern.removesuffix(",")
        elif token.follows_space and not pattern.endswith("("):
            pattern += " "
        pattern += f"${next(names, '_')}" if is_variable else token.text
    return pattern.strip()


def escaped(text: str) -> str:
    """`re.escape` also escapes spaces and dashes, which makes a regex hard to read."""
    return re.sub(_SPECIAL_IN_A_REGEX, r"\\\g<0>", text)


def _parts(tokens: Sequence[Token], variables: Collection[range]) -> list[tuple[Token, bool]]:
    """The tokens, with each variable's run cut down to its first."""
    starts = {run.start for run in variables}
    inside = {position for run in variables for position in run[1:]}
    return [(token, at in starts) for at, token in enumerate(tokens) if at not in inside]


def _is_word(character: str) -> bool:
    return character.isalnum() or character == "_"
