"""What a YAML document says, apart from how it is laid out."""

import json

from scarlog.store.yaml.read import Node


def values_of(node: Node) -> str:
    """All the keys and values in one spelling, however they are quoted, folded or ordered."""
    return json.dumps(_without_places(node), sort_keys=True)


def _without_places(node: Node) -> object:
    if isinstance(node.value, dict):
        return {key: _without_places(child) for key, child in node.value.items()}
    if isinstance(node.value, list):
        return [_without_places(child) for child in node.value]
    return node.value
