"""What a YAML document says, apart from how it is laid out."""

import json

from scarlog.store.yaml.read import Node


def values_of(node: Node) -> str:
    """All the keys and values in one spelling, however they are quoted, folded or ordered."""
    return json.dumps(node.plain, sort_keys=True)
