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


def insert_rule(file: Decoded, rule: Mapping[str, Any]) -> str:
    """The file's text with the rule added in id order, so parallel branches rarely conflict."""

    def has_later_id(item: Node) -> bool:
        new_id: str = rule["id"]
        return Fields(item, "a rule", path="", check="", faults=[]).text("id") > new_id

    return insert_items(file, "rules", [rule], before=has_later_id)
