"""What an edit leaves by which a later one can be linked to it: lines, functions and names."""

import re
import zlib
from array import array
from collections.abc import Iterable
from typing import NamedTuple

from scarlog.matching.heirs import is_boilerplate
from scarlog.matching.topics import name_parts

_MOST_LINES = 60  # of each side
_SHORTEST_LINE = 10
_MOST_FUNCTIONS = 8
_MOST_LINES_UP = 600
_LONGEST_LINE = 1000  # a longer one is generated
_DEFINITION = re.compile(
    r"(?:[\w()@]+ +){0,4}?(?:def|fn|func|function\*?|fun|sub) +(?:\([^)]*\) *|self\.)?([\w$]+)"
    r"|(?:export +)?(?:const|let|var) +([\w$]+)\b[^=]*= *(?:async +)?(?:\(|function|\w+ *=>|<)"
    r"|(?:[\w$.]+\.)?([\w$]+) *[:=] *(?:async +)?(?:function\b|\([^()]*\)[^=]*=>)"
    r"|(?:[\w$<>\[\],.*&:?]+ +){0,5}?[*&#]?(?:\w+::)*([\w$]+)(?:<[^()]*>)?\([^;'\"]*\)[^;=()]*\{$"
)
_KEYWORD = re.compile(r"\W|(?:if|for|while|switch|catch|else|return|match|with|go|defer|do|try)\b")
_RUST_TESTS = "#[cfg(test)]"


class Trace(NamedTuple):
    wrote: bytes = b""
    replaced: bytes = b""
    functions: tuple[str, ...] = ()
    names: frozenset[str] = frozenset()


def checksums(texts: Iterable[str]) -> bytes:
    return array("I", sorted({checksum_of(text) for text in texts})).tobytes()


def checksum_of(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def unpacked(packed: bytes) -> "array[int]":
    return array("I", packed)


def trace_of(before: str, after: str) -> Trace:
    """It compares sets of lines, which is far quicker than a diff or `git blame`."""
    old, new = (text.partition(f"\n{_RUST_TESTS}\nmod ")[0].split("\n") for text in (before, after))
    old_bare, new_bare = list(map(str.strip, old)), list(map(str.strip, new))
    old_set, new_set = set(old_bare), set(new_bare)
    added = _code_among(new_set - old_set)
    removed = _code_among(old_set - new_set)
    functions = [_function_at(new, new_bare.index(line)) for line in added]
    functions += [_function_at(old, old_bare.index(line)) for line in removed]
    names = {part for line in added + removed for part in name_parts(line)}
    return Trace(
        checksums(line for line in added if len(line) >= _SHORTEST_LINE),
        checksums(line for line in removed if len(line) >= _SHORTEST_LINE),
        tuple(dict.fromkeys(filter(None, functions)))[:_MOST_FUNCTIONS],
        frozenset(names),
    )


def _code_among(lines: set[str]) -> list[str]:
    code = [line for line in lines if len(line) <= _LONGEST_LINE and not is_boilerplate(line)]
    return sorted(code, key=checksum_of)[:_MOST_LINES]  # the same sample in every run


def _function_at(lines: list[str], index: int) -> str:
    """The nearest definition at or above the line that is indented less than all between."""
    indent = _LONGEST_LINE
    for line in reversed(lines[max(index - _MOST_LINES_UP, 0) : index + 1]):
        code = line.lstrip()
        if not code or len(line) - len(code) >= indent or code[0] in ")}]{#/*":
            continue
        indent = len(line) - len(code)
        if (
            len(code) < 200
            and not _KEYWORD.match(code)
            and (found := _DEFINITION.match(code.rstrip()))
        ):
            return found[found.lastindex or 0]
        if not indent:
            break
    return ""
