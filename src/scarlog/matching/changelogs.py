"""What the entries that a commit adds to a changelog call it."""

import re
from collections.abc import Iterator
from typing import Literal

Kind = Literal["fix", "feature", "other"]

_CHANGELOG = re.compile(
    r"(?i)(?:^|/)(?:changelog|changes|history|news|release[_-]notes)(?:\.(?:md|rst|txt|adoc))?$"
)
_BULLET = re.compile(r" {0,2}[-*+] +(?=\S)")
_HEADING = re.compile(r"[#=]+ |(?:\*\*)?\w[\w ]*(?::|\*\*|:\*\*|\*\*:)$")  # also `Bug fixes:`
_UNDERLINE = re.compile(r"([-=~^+*])\1{2,}$")
_FIX_HEADING = re.compile(r"\W*(?:(?:bug ?)?fix(?:e[sd])?|bugs?(?: fixed)?|security(?: fixes)?)\W*")
_FEATURE_HEADING = re.compile(r"\W*(?:added|(?:new )?features?|performance)\W*")
_FIX_ENTRY = re.compile(r"\W*+(?:[\w./`*-]+: \W*+)?(?:(?:bug ?)?fix(?:e[sd])?|bug)\b(?!-[a-z])")
_MOST_ENTRIES = 3  # more are the notes of a whole release
_MOST_NEW_LINES = 50  # with fewer, the search stops at the last of them


def is_changelog(path: str) -> bool:
    return _CHANGELOG.search(path) is not None


def kinds_of_new_entries(before: str, after: str) -> set[Kind]:
    old_lines = set(map(str.rstrip, before.lower().splitlines()))
    lines = list(map(str.rstrip, after.lower().splitlines()))
    new_lines = set(lines) - old_lines
    last = max(map(lines.index, list(new_lines)[:_MOST_NEW_LINES]), default=0)
    entries = _entries(lines if len(new_lines) > _MOST_NEW_LINES else lines[: last + 1])
    kinds = [_kind(heading, line) for heading, line in entries if line in new_lines]
    return set(kinds) if len(kinds) <= _MOST_ENTRIES else set()


def _entries(lines: list[str]) -> Iterator[tuple[str, str]]:
    """The first line of each entry, after the heading that it stands under."""
    heading = previous = ""
    for line in lines:
        if _UNDERLINE.match(line):
            heading = previous
        elif _BULLET.match(line):
            yield heading, line
        elif _HEADING.match(line):
            heading = line
        previous = line


def _kind(heading: str, entry: str) -> Kind:
    if _FIX_HEADING.fullmatch(heading) or _FIX_ENTRY.match(entry):
        return "fix"
    return "feature" if _FEATURE_HEADING.fullmatch(heading) else "other"
