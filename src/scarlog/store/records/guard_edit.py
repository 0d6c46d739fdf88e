"""Adding an item to a rule's `enforce`. People's comments and layout stay."""

import json
import textwrap
from collections.abc import Mapping

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.store.yaml.edit import item_indent, without_empty_value
from scarlog.store.yaml.fields import by_field
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.write import dump

_KEY = "enforce"


def insert_guard(file: Decoded, rule_line: int, item: Mapping[str, object]) -> str:
    """The area's text with the item added to the rule that starts on that line."""
    rules = by_field(parse(file.plain), "the file")["rules"].items
    position = next(at for at, rule in enumerate(rules) if rule.line == rule_line)
    text = "".join(_edited(file, rules[position], item))
    if not _has_only_gained(rules, position, file._replace(text=text), item):
        remedy = f"add it under `{_KEY}` yourself:\n{dump([item])}"
        raise Unreadable("the guard cannot be added in this rule's layout", remedy, rule_line)
    return text


def _edited(file: Decoded, rule: Node, item: Mapping[str, object]) -> list[str]:
    lines = file.whole_lines()
    node = by_field(rule, "a rule").get(_KEY)
    in_brackets = json.dumps(item, ensure_ascii=False)
    if node is None and not rule.bare:
        return _after_bracket(lines, rule, f"{_KEY}: [{in_brackets}], ")
    if node and node.items and not node.bare:
        return _after_bracket(lines, node, f"{in_brackets}, ")

    indent = " " * (rule.column + 2)
    if node is None:
        lines.insert(rule.end, f"{' ' * rule.column}{_KEY}:{file.newline}")
        end = rule.end + 1
    elif not node.items:
        lines = without_empty_value(lines, node)
        end = node.line
    elif isinstance(node.value, list):
        indent = item_indent(lines, node.items[0])
        end = node.end
    else:  # one item, without a dash
        indent = " " * node.column
        first = min(child.line for child in by_field(node, _KEY).values()) - 1
        end = node.end
        lines[first:end] = [f"  {line}" if line.strip() else line for line in lines[first:end]]
        lines[first] = f"{indent}- {lines[first].lstrip()}"
    text = textwrap.indent(textwrap.dedent(dump([item], indent=len(indent))), indent)
    lines.insert(end, text.replace("\n", file.newline))
    return lines


def _after_bracket(lines: list[str], node: Node, text: str) -> list[str]:
    line = lines[node.line - 1]
    lines[node.line - 1] = line[: node.column + 1] + text + line[node.column + 1 :]
    return lines


def _has_only_gained(
    rules: list[Node], position: int, edited: Decoded, item: Mapping[str, object]
) -> bool:
    try:
        new_rules = by_field(parse(edited.plain), "the file")["rules"].items
    except Unreadable:
        return False
    old, new = (list(map(_parts_of, nodes)) for nodes in (rules, new_rules))
    plain = {key: list(one) if isinstance(one, tuple) else one for key, one in item.items()}
    if len(new) != len(old) or plain not in new[position][1]:
        return False
    new[position][1].remove(plain)
    return new == old


def _parts_of(rule: Node) -> tuple[dict[str, object], list[object]]:
    """A rule's other fields, and its guards."""
    fields = by_field(rule, "a rule")
    guards = fields.pop(_KEY).items if _KEY in fields else []
    return {key: node.plain for key, node in fields.items()}, [node.plain for node in guards]
