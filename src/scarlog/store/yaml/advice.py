"""Saying what is wrong with YAML that does not parse, and how to repair it."""

import re

from scarlog.base.errors import Unreadable

_QUOTE = "put the whole value in single quotes"
# Causes that the parser would report far from their place, or in its own terms.
_PASTED = (
    ("<<<<<<< ", "a merge conflict", "resolve it and remove the conflict markers"),
    ("```", "a Markdown code fence", "remove the ``` lines"),
    (
        r"[ -]*(?:[\w -]+:)?\xa0",
        "a no-break space where YAML needs a plain one",
        "retype the space",
    ),
)
_DOUBLE_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')


def syntax_error(error: Exception, lines: list[str]) -> Unreadable:
    problem = getattr(error, "problem", None) or getattr(error, "reason", None) or str(error)
    mark, opened = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
    if opened and re.search("quoted|flow|simple key", getattr(error, "context", None) or ""):
        mark = opened  # where the quote or bracket opened, not the far place at which the parser gave up
    if mark is None:
        line = next(
            (
                n
                for n, text in enumerate(lines, 1)
                if re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", text)
            ),
            1,
        )
        return Unreadable(
            f"not valid YAML: {problem}",
            "remove the character, or escape it in double quotes",
            line,
        )
    line = min(mark.line + 1, len(lines))
    for pattern, what, remedy in _PASTED:
        if found := next((n for n, text in enumerate(lines, 1) if re.match(pattern, text)), None):
            return Unreadable(f"the file holds {what}", remedy, found)
    if re.match(r" *\t", lines[line - 1]):
        return Unreadable(
            "not valid YAML: the line is indented with a tab", "indent with spaces", line
        )
    if "escape" in problem and len(lines[line - 1]) <= 200:
        mended = _DOUBLE_QUOTED.sub(_single_quoted, lines[line - 1].strip())
        return Unreadable(
            f"not valid YAML: {problem}", f"a backslash needs single quotes: {mended}", line
        )
    return Unreadable(f"not valid YAML: {problem}", how_to_quote(lines[line - 1]), line)


def _single_quoted(found: re.Match[str]) -> str:
    if "\\" not in found[1]:
        return found[0]
    return "'" + re.sub(r'\\([\\"])', r"\1", found[1]).replace("'", "''") + "'"


def how_to_quote(line: str) -> str:
    found = re.match(r"\s*((?:- )?[\w -]+:|-)\s+(\S.*)", line)
    if not found or len(line) > 200:
        return f"write each field as `key: value`, and {_QUOTE} if it holds `: ` or ` #` or starts with a sign"
    value = found.group(2).rstrip()
    if re.fullmatch(
        r"'(?:[^']|(?<=\w)'(?=\w))*'", value
    ):  # in quotes already, but for an apostrophe
        value = value[1:-1]
    quoted = value.replace("'", "''")
    return f"{_QUOTE}: {found.group(1)} '{quoted}'"
