"""Starting an area's file, and adding a rule to it."""

from collections.abc import Mapping
from typing import Any

from scarlog.base.encoding import Decoded
from scarlog.store.yaml.edit import insert_items
from scarlog.store.yaml.fields import Fields
from scarlog.store.yaml.read import Node
from scarlog.store.yaml.write import document


def new_area(title: str, paths: tuple[str, ...]) -> str:
    header: dict[str, Any] = {"title": title}
    if paths:
        header["paths"] = paths
    return document(header) + "rules:\n"


def insert_rules(file: Decoded, *rules: Mapping[str, Any]) -> str:
    """The file's text with the rules added in id order, so parallel branches rarely conflict."""
    return insert_items(file, "rules", list(rules), id_of=_id_of)


def _id_of(rule: Node) -> str:
    return Fields(rule, "a rule", path="", check="", faults=[]).text("id")
