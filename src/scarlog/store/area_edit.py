"""Adding a rule to an area's file. Only whole lines are inserted, so comments and layout stay as they are."""

import re
import textwrap
from collections.abc import Mapping
from typing import Any

from scarlog.core.encoding import Decoded
from scarlog.core.errors import Unreadable
from scarlog.core.text import lines_of
from scarlog.store.fields import Fields, list_of
from scarlog.store.yaml_read import Node, parse
from scarlog.store.yaml_write import dump


def new_area(title: str, paths: tuple[str, ...]) -> str:
    return dump({"title": title, **({"paths": paths} if paths else {})}) + "rules:\n"


def insert_rule(file: Decoded, rule: Mapping[str, Any]) -> str:
    """The file's text with the rule before the first one whose id is greater."""
    root = parse(file.plain)
    node = Fields(root, "an area", "", "", []).nodes.get("rules")
    existing = list_of(node, "`rules`")
    if not root.bare or (node and existing and not node.bare):
        raise Unreadable("the rules are written in brackets", "write one `- id: ...` item for each rule", root.line)
    lines = lines_of(file.text)
    if lines and not lines[-1].endswith(("\n", "\r")):
        lines[-1] += file.newline
    indent = " " * (root.column + 2)
    if node is None:
        position = root.end if isinstance(root.value, dict) else len(lines)
        lines.insert(position, f"{' ' * root.column}rules:{file.newline}")
        position += 1
    elif not existing:
        lines[node.line - 1] = re.sub(r":[ \t]*(\[ *\]|~|null)", ":", lines[node.line - 1], count=1, flags=re.I)
        position = node.line
    else:
        indent = re.split(r"\S", lines[_dash_line(lines, existing[0])])[0]
        later = next((item for item in existing if _id_of(item) > rule["id"]), None)
        position = _above_comments(lines, _dash_line(lines, later), indent) if later else existing[-1].end
    item = textwrap.indent(textwrap.dedent(dump([rule])), indent)
    lines.insert(position, item.replace("\n", file.newline))
    return "".join(lines)


def _id_of(item: Node) -> str:
    return Fields(item, "a rule", "", "", []).text("id")


def _dash_line(lines: list[str], item: Node) -> int:
    return next(n for n in range(item.line - 1, -1, -1) if lines[n].lstrip().startswith("-"))


def _above_comments(lines: list[str], position: int, indent: str) -> int:
    """A comment right above a rule, at its indent, belongs to it."""
    while re.match(rf" {{0,{len(indent)}}}#", lines[position - 1]):
        position -= 1
    return position
