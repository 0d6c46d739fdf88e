"""Starting an area's file, and adding a rule to it."""

from collections.abc import Mapping
from typing import Any

from scarlog.base.encoding import Decoded
from scarlog.store.yaml.edit import insert_items
from scarlog.store.yaml.fields import Fields
from scarlog.store.yaml.write import dump


def new_area(title: str, paths: tuple[str, ...]) -> str:
    return dump({"title": title, **({"paths": paths} if paths else {})}) + "rules:\n"


def insert_rule(file: Decoded, rule: Mapping[str, Any]) -> str:
    """In id order, so that additions on parallel branches rarely meet."""
    return insert_items(
        file,
        "rules",
        [rule],
        lambda item: Fields(item, "a rule", "", "", []).text("id") > rule["id"],
    )
