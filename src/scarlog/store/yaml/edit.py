"""Adding to a YAML file that people edit. Only whole lines are inserted, so comments and layout stay as they are."""

import re
import textwrap
from collections.abc import Callable
from typing import Any

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.store.yaml.fields import by_field, list_of
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.write import dump


def insert_items(
    file: Decoded, key: str, items: list[Any], before: Callable[[Node], bool] | None = None
) -> str:
    """The file's text with new items in the list under a top-level key: at its end, or before the first that fits."""
    root = parse(file.plain)
    node = by_field(root, "the file").get(key)
    existing = list_of(node, f"`{key}`")
    if not root.bare or (node and existing and not node.bare):
        raise Unreadable(
            f"the {key} are written in brackets",
            "start each on a line of its own, with `- `",
            root.line,
        )
    lines = file.whole_lines()
    indent = " " * (root.column + 2)
    if node is None:
        position = root.end if isinstance(root.value, dict) else len(lines)
        lines.insert(position, f"{' ' * root.column}{key}:{file.newline}")
        position += 1
    elif not existing:
        lines[node.line - 1] = re.sub(
            r":[ \t]*(\[ *\]|~|null)", ":", lines[node.line - 1], count=1, flags=re.I
        )
        position = node.line
    else:
        indent = re.split(r"\S", lines[_dash_line(lines, existing[0])])[0]
        later = next((item for item in existing if before and before(item)), None)
        position = (
            _above_comments(lines, _dash_line(lines, later), indent) if later else existing[-1].end
        )
    item = textwrap.indent(textwrap.dedent(dump(items)), indent)
    lines.insert(position, item.replace("\n", file.newline))
    return "".join(lines)


def _dash_line(lines: list[str], item: Node) -> int:
    return next(n for n in range(item.line - 1, -1, -1) if lines[n].lstrip().startswith("-"))


def _above_comments(lines: list[str], position: int, indent: str) -> int:
    """A comment right above an item, at its indent, belongs to it."""
    while re.match(rf" {{0,{len(indent)}}}#", lines[position - 1]):
        position -= 1
    return position
