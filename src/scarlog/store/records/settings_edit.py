"""Changing `lint/scarlog.yaml`, with its comments and layout kept."""

import contextlib

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.model.settings import Settings
from scarlog.store.records.settings import read_settings
from scarlog.store.yaml.edit import insert_items, set_word
from scarlog.store.yaml.fields import by_field
from scarlog.store.yaml.read import parse


def with_gate(file: Decoded, gate: str) -> Decoded:
    if read_settings("", file.plain, []).gate == gate:
        return file
    edited = file._replace(text=set_word(file, "gate", gate))
    with contextlib.suppress(Unreadable):
        if read_settings("", edited.plain, []).gate == gate:
            return edited
    raise Unreadable(
        "`gate` could not be set", f"write `gate: {gate}` yourself, and run this again"
    )


def with_target(file: Decoded, target: str) -> Decoded:
    before = read_settings("", file.plain, []).targets
    if target in before:
        return file
    edited = file._replace(text=_text_with_target(file, target))
    if set(read_settings("", edited.plain, []).targets) != {*before, target}:
        remedy = "add it yourself, and run this again"
        raise Unreadable(f"`{target}` could not be added to `targets`", remedy)
    return edited


def _text_with_target(file: Decoded, target: str) -> str:
    node = by_field(parse(file.plain), "the settings").get("targets")
    if node is None or not node.items:
        return insert_items(file, "targets", [*Settings().targets, target])
    is_list = isinstance(node.value, list)
    if is_list and node.bare:
        return insert_items(file, "targets", [target])
    # In brackets, or as one text with commas: it goes before the first name.
    first = node.items[0]
    column = first.column
    if not is_list and not first.bare:
        column += 1  # past the opening quote
    lines = file.whole_lines()
    line = lines[first.line - 1]
    lines[first.line - 1] = f"{line[:column]}{target}, {line[column:]}"
    return "".join(lines)
