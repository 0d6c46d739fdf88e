"""Reading another tool's YAML file, and finding its keys so that lines can be added to it.

Unlike our own files, such a file may use all of YAML.
"""

from typing import Any, NamedTuple

from scarlog.base.errors import Unreadable

_OTHER_LINE_ENDS = "\x85\u2028\u2029"


class Key(NamedTuple):
    """Lines and columns count from 0."""

    line: int
    column: int
    end: int  # the line after its value, without the blank lines and comments that follow
    item_column: int | None  # that of the dashes, if the value is a block list
    last_item_end: tuple[int, int] | None  # line and column, if the value is a list with items


def read_foreign(text: str) -> Any:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    if any(character in text for character in _OTHER_LINE_ENDS):
        raise Unreadable("it has line ends that git does not count")
    yaml = YAML(typ="safe", pure=True)
    yaml.allow_duplicate_keys = True  # as pre-commit does
    try:
        return yaml.load(text)
    except (YAMLError, RecursionError, ValueError):
        raise Unreadable("it is not valid YAML") from None


def keys_under(text: str, *path: str) -> dict[str, Key]:
    """The keys of the mapping at `path`, in a text that `read_foreign` accepts."""
    from ruamel.yaml import YAML
    from ruamel.yaml.nodes import MappingNode, SequenceNode

    node = YAML(typ="safe", pure=True).compose(text)
    for name in path:
        node = next((value for key, value in node.value if key.value == name), None)
        if not isinstance(node, MappingNode):
            break
    if node is None or node.value == "":
        return {}
    if not isinstance(node, MappingNode) or node.flow_style:
        subject = f"`{path[-1]}`" if path else "it"
        raise Unreadable(f"{subject} is not a set of `key: value` lines")

    lines = text.split("\n")
    starts = [key.start_mark.line for key, _ in node.value]
    end = node.end_mark.line
    if lines[end][: node.end_mark.column].strip():  # the last line has no line end
        end += 1
    keys = {}
    for (key, value), next_start in zip(node.value, [*starts[1:], end], strict=True):
        line, column = key.start_mark.line, key.start_mark.column
        item_column = None
        last_item_end = None
        if isinstance(value, SequenceNode) and value.value:
            last_item_end = (value.value[-1].end_mark.line, value.value[-1].end_mark.column)
            if not value.flow_style:
                item_column = _first_dash_column(lines[value.start_mark.line :])
        value_end = _before_comments(lines, next_start, column)
        keys[str(key.value)] = Key(line, column, value_end, item_column, last_item_end)
    return keys


def _first_dash_column(lines: list[str]) -> int:
    return next(line.index("-") for line in lines if line.lstrip().startswith("-"))


def _before_comments(lines: list[str], end: int, column: int) -> int:
    """A comment that is indented further than the key belongs to its value."""
    while not lines[end - 1].strip() or lines[end - 1][: column + 1].lstrip().startswith("#"):
        end -= 1
    return end
