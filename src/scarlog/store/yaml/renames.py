"""Renaming paths inside the values of a YAML file. Comments, quotes and layout stay."""

import json
from collections.abc import Iterator
from contextlib import suppress

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.base.text import lines_of, one_line
from scarlog.matching.renaming import renamed
from scarlog.model.findings import Rename
from scarlog.store.yaml.read import Node, parse


def with_renames(file: Decoded, edits: list[Rename]) -> tuple[Decoded, set[Rename]]:
    """The new file, and the edits that found their value."""
    scalars = list(_scalars(parse(file.plain)))
    values = [str(node.value) for node in scalars]
    applied: set[Rename] = set()
    for position, node in reversed(list(enumerate(scalars))):  # so that the marks above stay true
        own = [edit for edit in edits if _is_meant(node, edit)]
        if not own:
            continue
        renames = {edit.old: edit.new for edit in own}
        expected = list(values)
        expected[position] = renamed(values[position], renames)
        for draft in _spellings(file, node, renames, expected[position]):
            if _values_in(draft) == expected:
                file, values = draft, expected
                applied.update(own)
                break
    return file, applied


def _scalars(node: Node) -> Iterator[Node]:
    if isinstance(node.value, str):
        yield node
        return
    for child in node.value.values() if isinstance(node.value, dict) else node.value:
        yield from _scalars(child)


def _is_meant(node: Node, edit: Rename) -> bool:
    value = str(node.value)
    first, last = edit.span
    if node.end < first or node.line > last:
        return False
    if edit.value and one_line(edit.value) != one_line(value):
        return False
    return renamed(value, {edit.old: edit.new}) != value


def _spellings(file: Decoded, node: Node, renames: dict[str, str], value: str) -> Iterator[Decoded]:
    """As it is written, and then in double quotes, for a new name that needs them."""
    lines = lines_of(file.text)
    start, end = (sum(map(len, lines[:line])) + column for line, column in node.marks)
    written = file.text[start:end]
    line_ends = written.removeprefix(written.rstrip())  # those of a block after `|` or `>`
    for spelling in (renamed(written, renames), json.dumps(value, ensure_ascii=False) + line_ends):
        yield file._replace(text=file.text[:start] + spelling + file.text[end:])


def _values_in(file: Decoded) -> list[str] | None:
    with suppress(Unreadable):
        return [str(node.value) for node in _scalars(parse(file.plain))]
    return None
