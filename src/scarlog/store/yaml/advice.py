"""Saying what is wrong with YAML that does not parse, and how to repair it."""

import re
from typing import Any, NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.lazy_regex import LazyRegex


class _PasteMistake(NamedTuple):
    """A cause that the parser would report far from its place, or in its own terms."""

    line_start: str  # a regex
    what: str
    remedy: str


_PASTE_MISTAKES = (
    _PasteMistake("<<<<<<< ", "a merge conflict", "resolve it and remove the conflict markers"),
    _PasteMistake("```", "a Markdown code fence", "remove the ``` lines"),
    _PasteMistake(
        r"[ -]*(?:[\w -]+:)?\xa0",
        "a no-break space where YAML needs a plain one",
        "retype the space",
    ),
)
_QUOTE = "put the whole value in single quotes"
_LONGEST_SHOWN_LINE = 200

_CONTROL_CHARACTER = r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"
_DOUBLE_QUOTED = LazyRegex(r'"((?:[^"\\]|\\.)*)"')
_SINGLE_QUOTED_WITH_APOSTROPHES = r"'(?:[^']|(?<=\w)'(?=\w))*'"
_FIELD_OR_ITEM = r"\s*(?P<start>(?:- )?[\w -]+:|-)\s+(?P<value>\S.*)"


def syntax_error(error: Exception, lines: list[str]) -> Unreadable:
    """Turn an error of the parser into one with a line and a remedy."""
    problem = getattr(error, "problem", None) or getattr(error, "reason", None) or str(error)
    message = f"not valid YAML: {problem}"
    mark = _mark_of(error)
    if mark is None:
        remedy = "remove the character, or escape it in double quotes"
        return Unreadable(message, remedy, _line_matching(_CONTROL_CHARACTER, lines) or 1)

    for mistake in _PASTE_MISTAKES:
        if found := _line_matching(f"^{mistake.line_start}", lines):
            return Unreadable(f"the file holds {mistake.what}", mistake.remedy, found)

    number = min(mark.line + 1, len(lines))
    line = lines[number - 1]
    if re.match(r" *\t", line):
        message = "not valid YAML: the line is indented with a tab"
        return Unreadable(message, "indent with spaces", number)
    if "escape" in problem and len(line) <= _LONGEST_SHOWN_LINE:
        fixed = _DOUBLE_QUOTED.sub(_requote_if_backslash, line.strip())
        return Unreadable(message, f"a backslash needs single quotes: {fixed}", number)
    return Unreadable(message, how_to_quote(line), number)


def _mark_of(error: Exception) -> Any:
    """The parser's position to report, or None if it gives none."""
    opening = getattr(error, "context_mark", None)
    context = getattr(error, "context", None) or ""
    # The parser notices an unclosed quote or bracket far below the place where it opened.
    if opening and re.search("quoted|flow|simple key", context):
        return opening
    return getattr(error, "problem_mark", None)


def _line_matching(pattern: str, lines: list[str]) -> int | None:
    """The first such line, counted from 1."""
    for number, line in enumerate(lines, 1):
        if re.search(pattern, line):
            return number
    return None


def _requote_if_backslash(double_quoted: re.Match[str]) -> str:
    content = double_quoted[1]
    if "\\" not in content:
        return double_quoted[0]
    unescaped = re.sub(r'\\([\\"])', r"\1", content)
    return _single_quoted(unescaped)


def _single_quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def how_to_quote(line: str) -> str:
    """A remedy that shows the line with its value in quotes, or else gives the general rule."""
    found = re.match(_FIELD_OR_ITEM, line)
    if not found or len(line) > _LONGEST_SHOWN_LINE:
        return (
            f"write each field as `key: value`, and {_QUOTE} "
            "if it holds `: ` or ` #` or starts with a sign"
        )
    value = found["value"].rstrip()
    if re.fullmatch(_SINGLE_QUOTED_WITH_APOSTROPHES, value):
        value = value[1:-1]
    return f"{_QUOTE}: {found['start']} {_single_quoted(value)}"
