"""Writing a lesson, and changing some fields of one.

A change leaves the other lines as they are, comments included.
"""

import re
import textwrap
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.base.text import listing
from scarlog.model.lessons import (
    ACTIVE,
    CONTEXT,
    DEFAULT_CONFIDENCE,
    FIELD_HELP,
    KINDS,
    OUTCOMES,
    Lesson,
)
from scarlog.store.yaml.fields import by_field
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.write import dump


def as_fields(lesson: Lesson) -> dict[str, Any]:
    """The lesson as its file has it, without what is empty or the default."""
    fields: dict[str, Any] = {"kind": lesson.kind, "title": lesson.title}
    if lesson.date:
        fields["date"] = date.fromisoformat(lesson.date)
    fields_of_kind = KINDS[lesson.kind].fields if lesson.kind else ()
    for name in (*fields_of_kind, *FIELD_HELP):  # those of its kind come first
        fields[name] = _one_or_list(lesson.texts.get(name, ()))
    fields["outcome"] = lesson.outcome
    fields["context"] = {name: _one_or_list(values) for name, values in lesson.context.items()}
    fields["where"] = _one_or_list(lesson.where)
    fields["defects"] = lesson.defects
    fields["tags"] = lesson.tags
    if lesson.confidence != DEFAULT_CONFIDENCE:
        fields["confidence"] = f"{lesson.confidence:.4f}".rstrip("0").rstrip(".")
    if lesson.status != ACTIVE:
        fields["status"] = lesson.status
    fields["reason"] = lesson.reason
    fields["rule"] = lesson.rule
    return {name: value for name, value in fields.items() if value}


def _one_or_list(values: tuple[str, ...]) -> str | list[str]:
    return values[0] if len(values) == 1 else list(values)


def template(kind: str) -> str:
    """An empty lesson to fill in, with a comment above each field."""
    help_texts = {"title": "the lesson in a few words"}
    for name in KINDS[kind].fields:
        help_texts[name] = FIELD_HELP[name]
    if "result" in help_texts:
        help_texts["outcome"] = listing(OUTCOMES, "or")
    needed = (*KINDS[kind].required, KINDS[kind].cause)

    lines = [f"kind: {kind}"]
    for name, text in help_texts.items():
        lines.append(f"# {text}" if name in needed else f"# {text} (optional)")
        lines.append(f"{name}:")
    lines.append("context:")
    lines += [f"  {name}:" for name in CONTEXT]
    lines.append("tags: []")
    return "\n".join(lines) + "\n"


def changed_text(file: Decoded, old: Lesson, new: Lesson) -> str:
    """The file's text with the fields that differ rewritten."""
    before = as_fields(old)
    after = as_fields(new)
    changes = {}
    for name in before | after:
        if before.get(name) != after.get(name):
            changes[name] = after.get(name)
    return _with_fields(file, changes)


def _with_fields(file: Decoded, changes: Mapping[str, Any]) -> str:
    """A value of None removes its field."""
    root = parse(file.plain)
    if not root.bare:
        remedy = "write one `key: value` line for each field"
        raise Unreadable("the lesson is written in brackets", remedy, root.line)
    nodes = by_field(root, "a lesson")
    lines = file.whole_lines()
    indent = " " * root.column
    added = ""
    for name, value in changes.items():
        text = ""
        if value:
            text = textwrap.indent(dump({name: value}), indent).replace("\n", file.newline)
        if name in nodes:
            _replace_field(lines, nodes[name], text, file.newline)
        else:
            added += text
    lines.insert(root.end, added)
    return "".join(lines)


def _replace_field(lines: list[str], field: Node, new_text: str, newline: str) -> None:
    """Comments on the field's old lines are kept above it.

    The old lines are emptied and not removed, so that the other fields keep their line numbers.
    """
    first = field.line - 1
    old_lines = [line.rstrip("\r\n") for line in lines[first : field.end]]
    comments = "".join(comment + newline for comment in _comments(old_lines))
    lines[first : field.end] = [""] * len(old_lines)
    lines[first] = comments + new_text


def _comments(lines: list[str]) -> Iterator[str]:
    """A `#` may be part of a value. It starts a comment if the field reads the same without it."""
    value = _value_of(lines)
    for index, line in enumerate(lines):
        for mark in re.finditer(r"(?<!\S)#", line):
            cut = [*lines[:index], line[: mark.start()], *lines[index + 1 :]]
            if _value_of(cut) == value:
                yield line[mark.start() :].rstrip()
                break


def _value_of(lines: list[str]) -> Node | None:
    try:
        return parse("\n".join(lines), ours=False)
    except Unreadable:
        return None
