"""Finding the keys of another tool's YAML file, so that lines can be added to it.

Unlike our own files, such a file may use all of YAML.
"""

from typing import NamedTuple

from scarlog.base.errors import Unreadable


class Key(NamedTuple):
    """Lines and columns count from 0."""

    line: int
    column: int
    item_column: int | None  # that of the dashes, if the value is a block list
    document_end: int


def top_level_keys(text: str) -> dict[str, Key]:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError
    from ruamel.yaml.nodes import MappingNode, SequenceNode

    try:
        root = YAML(typ="safe", pure=True).compose(text)
    except (YAMLError, RecursionError):
        raise Unreadable("it is not valid YAML") from None
    if not isinstance(root, MappingNode) or root.flow_style:
        raise Unreadable("it is not a set of `key: value` lines")
    end = root.end_mark.line
    if root.end_mark.column:  # the last line has no line end
        end += 1
    lines = text.split("\n")
    keys = {}
    for key, value in root.value:
        item_column = None
        if isinstance(value, SequenceNode) and not value.flow_style:
            item_column = _first_dash_column(lines[key.start_mark.line :])
        keys[str(key.value)] = Key(key.start_mark.line, key.start_mark.column, item_column, end)
    return keys


def _first_dash_column(lines: list[str]) -> int:
    return next(line.index("-") for line in lines if line.lstrip().startswith("-"))
