"""Reading the `hunt` of a mechanism file: what more of its shape would look like."""

from typing import NamedTuple

from scarlog.model.findings import ERROR, Finding
from scarlog.model.records import Value
from scarlog.store.yaml.fields import Fields
from scarlog.store.yaml.read import Node, parse


class Hunt(NamedTuple):
    regexes: tuple[Value, ...]
    syntax: tuple[Value, ...]  # ast-grep patterns
    paths: tuple[str, ...]


def read_hunts(path: str, text: str, faults: list[Finding]) -> tuple[Hunt, ...]:
    return hunts_in(Fields(parse(text), "a mechanism", path, "defect-fields", faults))


def hunts_in(mechanism: Fields) -> tuple[Hunt, ...]:
    """`hunt` is one search or a list of them. A search is a regex, or a mapping of `regex`, `ast` and `paths`."""
    return tuple(_hunt(mechanism, item) for item in mechanism.items("hunt"))


def _hunt(mechanism: Fields, node: Node) -> Hunt:
    node = node if isinstance(node.value, dict) else Node({"regex": node}, node.line, node.line)
    fields = Fields(node, "`hunt`", mechanism.path, mechanism.check, mechanism.faults)
    fields.only(("regex", "ast", "paths"), ERROR)
    regexes = tuple(
        value._replace(text=value.text.removesuffix("\n")) for value in fields.regexes("regex")
    )
    return Hunt(regexes, fields.values("ast"), fields.texts("paths"))
