"""Changing a YAML file that people edit.

Only whole lines are inserted, and only single values replaced, so comments and layout stay.
"""

import re
import textwrap
from bisect import bisect
from collections.abc import Callable
from itertools import accumulate
from operator import itemgetter
from typing import Any

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.store.yaml.fields import by_field, list_of
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.write import dump

# After the key, or on a line below it. What follows a `#` is a comment.
_EMPTY_VALUE = r"(?i)^([^#]*?:|)[ \t]*(?:\[[ \t]*\]?|\]|~|null)"


def insert_items(
    file: Decoded, key: str, items: list[Any], id_of: Callable[[Node], str] | None = None
) -> str:
    """The file's text with new items at the end of the list under a top-level key.

    With `id_of`, each goes above the first item that has a later `id` than its own.
    """
    root = parse(file.plain)
    node = by_field(root, "the file").get(key)
    existing = list_of(node, f"`{key}`")
    if not root.bare or (node and existing and not node.bare):
        remedy = "start each on a line of its own, with `- `"
        raise Unreadable(f"the {key} are written in brackets", remedy, root.line)

    lines = file.whole_lines()
    indent = " " * (root.column + 2)
    if node is None:
        position = root.end if isinstance(root.value, dict) else len(lines)
        lines.insert(position, f"{' ' * root.column}{key}:{file.newline}")
        position += 1
    elif not existing:
        lines = without_empty_value(lines, node)
        position = node.line
    else:
        indent = item_indent(lines, existing[0])
        position = existing[-1].end

    by_position = {position: items}
    if id_of:
        starts = [*(item_start(lines, item) for item in existing), position]
        latest_ids = list(accumulate(map(id_of, existing), max))
        by_position = {}
        for item in sorted(items, key=itemgetter("id")):
            by_position.setdefault(starts[bisect(latest_ids, item["id"])], []).append(item)
    for position in sorted(by_position, reverse=True):
        new_text = textwrap.indent(textwrap.dedent(dump(by_position[position])), indent)
        lines.insert(position, new_text.replace("\n", file.newline))
    return "".join(lines)


def set_word(file: Decoded, key: str, word: str) -> str:
    """The file's text with a value that needs no quotes under a top-level key."""
    root = parse(file.plain)
    node = by_field(root, "the file").get(key)
    lines = file.whole_lines()
    if node is None and root.bare:
        position = root.end if isinstance(root.value, dict) else len(lines)
        lines.insert(position, f"{' ' * root.column}{key}: {word}{file.newline}")
    elif node is None:  # in brackets, where it goes first
        line = lines[root.line - 1]
        inside = root.column + 1
        comma = ", " if root.value else ""
        lines[root.line - 1] = f"{line[:inside]}{key}: {word}{comma}{line[inside:]}"
    elif node.value == "" and node.bare:
        lines[node.line - 1] = re.sub(
            rf"(?i){key}\W*?:", rf"\g<0> {word}", lines[node.line - 1], count=1
        )
    else:
        line = lines[node.end - 1]
        rest = re.sub(r"[\w~-]+", word, line[node.column :], count=1)
        lines[node.end - 1] = line[: node.column] + rest
    return "".join(lines)


def without_empty_value(lines: list[str], node: Node) -> list[str]:
    """The lines without the `[]` or `null` of an empty list, so that items can follow its key."""
    lines = list(lines)
    for index in range(node.line - 1, node.end):
        lines[index] = re.sub(_EMPTY_VALUE, r"\1", lines[index])
    return lines


def item_indent(lines: list[str], item: Node) -> str:
    """What stands before the dash of an item."""
    line = lines[_dash_line(lines, item)]
    return line.removesuffix(line.lstrip())


def item_start(lines: list[str], item: Node) -> int:
    """The index of an item's first line. A comment right above it, at its indent, belongs to it."""
    comment = rf" {{0,{len(item_indent(lines, item))}}}#"
    position = _dash_line(lines, item)
    while re.match(comment, lines[position - 1]):
        position -= 1
    return position


def _dash_line(lines: list[str], item: Node) -> int:
    """The index of the line with the item's dash, which may stand alone above its content."""
    indexes_upwards = reversed(range(item.line))
    return next(index for index in indexes_upwards if lines[index].lstrip().startswith("-"))
