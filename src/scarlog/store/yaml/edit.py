"""Adding to a YAML file that people edit.

Only whole lines are inserted, so comments and layout stay as they are.
"""

import re
import textwrap
from collections.abc import Callable
from typing import Any

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.store.yaml.fields import by_field, list_of
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.write import dump

# After the key, or on a line below it. What follows a `#` is a comment.
_EMPTY_VALUE = r"(?i)^([^#]*?:|)[ \t]*(?:\[[ \t]*\]?|\]|~|null)"


def insert_items(
    file: Decoded, key: str, items: list[Any], before: Callable[[Node], bool] | None = None
) -> str:
    """The file's text with new items in the list under a top-level key.

    They go above the first item for which `before` is true, or else at the end.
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
        for index in range(node.line - 1, node.end):
            lines[index] = re.sub(_EMPTY_VALUE, r"\1", lines[index])
        position = node.line
    else:
        indent = _indent_of(lines[_dash_line(lines, existing[0])])
        position = existing[-1].end
        for item in existing:
            if before and before(item):
                position = _above_comments(lines, _dash_line(lines, item), indent)
                break

    new_text = textwrap.indent(textwrap.dedent(dump(items)), indent)
    lines.insert(position, new_text.replace("\n", file.newline))
    return "".join(lines)


def _indent_of(line: str) -> str:
    return line.removesuffix(line.lstrip())


def _dash_line(lines: list[str], item: Node) -> int:
    """The index of the line with the item's dash, which may stand alone above its content."""
    indexes_upwards = reversed(range(item.line))
    return next(index for index in indexes_upwards if lines[index].lstrip().startswith("-"))


def _above_comments(lines: list[str], position: int, indent: str) -> int:
    """A comment right above an item, at its indent, belongs to it."""
    while re.match(rf" {{0,{len(indent)}}}#", lines[position - 1]):
        position -= 1
    return position
