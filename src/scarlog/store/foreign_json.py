"""Changing one member of another tool's JSON file, and no other byte of it.

The file may have comments and trailing commas.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.lazy_regex import LazyRegex

_STRING = r'"(?:\\.|[^"\\])*"'
_COMMENT = r"//[^\r\n]*|/\*.*?\*/"
# What is never closed runs to the end, or each opener in it would start a new search.
_STRING_OR_UNCLOSED = r'"(?:\\.|[^"\\])*"?|/\*.*'
_TOKEN = LazyRegex(rf"{_STRING}|[{{}}\[\],]|[^\s{{}}\[\],:\"]+")


class _Value(NamedTuple):
    key_start: int
    start: int
    end: int
    members: dict[str, "_Value"]


def read_json(text: str) -> Any:
    without_trailing_commas = _blank(_blank(text, _COMMENT), r",(?=\s*[}\]])")
    try:
        return json.loads(without_trailing_commas)
    except (ValueError, RecursionError):
        raise Unreadable("it is not valid JSON") from None


def _blank(text: str, pattern: str) -> str:
    """Spaces in place of each match outside a string, so that offsets stay true."""

    def blanked(found: re.Match[str]) -> str:
        return found["kept"] or " " * len(found[0])

    return re.sub(f"(?s){pattern}|(?P<kept>{_STRING_OR_UNCLOSED})", blanked, text)


def _parse(key_start: int, first: re.Match[str], tokens: Iterator[re.Match[str]]) -> _Value:
    members = {}
    last = first
    if first[0] in ("{", "["):
        while (last := next(tokens))[0] not in ("}", "]"):
            if last[0] == ",":
                continue
            if first[0] == "{":
                members[json.loads(last[0])] = _parse(last.start(), next(tokens), tokens)
            else:
                _parse(last.start(), last, tokens)
    return _Value(key_start, first.start(), last.end(), members)


def _find(text: str, path: tuple[str, ...]) -> _Value:
    tokens = _TOKEN.finditer(_blank(text, _COMMENT))
    value = _parse(0, next(tokens), tokens)
    for key in path:
        value = value.members[key]
    return value


def with_member(text: str, path: tuple[str, ...], value: object) -> str:
    """Add a last member to an object."""
    parent = _find(text, path[:-1])
    member = f"{json.dumps(path[-1])}: {json.dumps(value)}"
    before = after = ""
    first_indented = re.search(r'(\r?\n)([ \t]+)"', text)
    is_one_line = parent.members and "\n" not in text[parent.start : parent.end]
    if first_indented and not is_one_line:
        newline, step = first_indented.groups()
        before = newline + step * len(path)
        after = newline + step * (len(path) - 1)
        member = f"{json.dumps(path[-1])}: {json.dumps(value, indent=step)}".replace("\n", before)
    if not parent.members:
        inside = parent.start + 1
        return f"{text[:inside]}{before}{member}{after}{text[inside:]}"
    end = max(sibling.end for sibling in parent.members.values())
    return f"{text[:end]},{before or ' '}{member}{text[end:]}"


def with_start_of_string(text: str, path: tuple[str, ...], start: str) -> str:
    """Put text at the start of a string. The rest keeps its escapes as they were written."""
    inside = _find(text, path).start + 1
    return text[:inside] + json.dumps(start)[1:-1] + text[inside:]


def without_member(text: str, path: tuple[str, ...]) -> str:
    parent = _find(text, path[:-1])
    member = parent.members[path[-1]]
    code = _blank(text, _COMMENT)
    before = text[: member.key_start].rstrip()
    after = text[member.end :]
    comma = len(code[: member.key_start].rstrip()) - 1
    if code[comma] == ",":
        before = before[:comma] + before[comma + 1 :]
    elif following := re.match(r"\s*,", code[member.end :]):
        after = after[: following.end() - 1] + after[following.end() :]
    if len(before) == parent.start + 1 and after.lstrip().startswith("}"):
        after = after.lstrip()
    return before + after
