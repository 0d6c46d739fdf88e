"""Reading the `hunt` of a mechanism file: what more of its shape would look like."""

import re
from typing import NamedTuple

from scarlog.core.findings import ERROR, Finding
from scarlog.core.records import Value
from scarlog.store.fields import Fields
from scarlog.store.yaml_read import Node, parse


class Hunt(NamedTuple):
    regexes: tuple[Value, ...]
    syntax: tuple[Value, ...]  # ast-grep patterns
    paths: tuple[str, ...]


def read_hunts(path: str, text: str, faults: list[Finding]) -> tuple[Hunt, ...]:
    return hunts_in(Fields(parse(text), "a mechanism", path, "defect-fields", faults))


def hunts_in(mechanism: Fields) -> tuple[Hunt, ...]:
    """`hunt` is one search or a list of them. A search is a regex, or a mapping of `regex`, `ast` and `paths`."""
    node = mechanism.nodes.get("hunt")
    if node is None or node.is_null:
        return ()
    return tuple(_hunt(mechanism, item) for item in (node.value if isinstance(node.value, list) else [node]))


def _hunt(mechanism: Fields, node: Node) -> Hunt:
    node = node if isinstance(node.value, dict) else Node({"regex": node}, node.line, node.line)
    fields = Fields(node, "`hunt`", mechanism.path, mechanism.check, mechanism.faults)
    fields.only(("regex", "ast", "paths"), ERROR)
    regexes = []
    for value in fields.values("regex"):
        try:
            re.compile(value.text)
            regexes.append(value._replace(text=value.text.removesuffix("\n")))
        except (re.error, RecursionError, OverflowError) as error:
            message = f"`{value.text}` is not a valid regex: {error}"
            fields.fault("regex", message, "use Python's syntax, in single quotes")
    return Hunt(tuple(regexes), fields.values("ast"), tuple(value.text for value in fields.values("paths")))
