"""Writing a lesson, and changing some fields of one. The other lines stay as they are, comments included."""

import textwrap
from collections.abc import Mapping
from datetime import date
from typing import Any

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.base.text import listing
from scarlog.model.lessons import ACTIVE, CONTEXT, FIELD_HELP, KINDS, OUTCOMES, UNTRIED, Lesson
from scarlog.store.yaml.fields import by_field
from scarlog.store.yaml.read import parse
from scarlog.store.yaml.write import dump


def as_fields(lesson: Lesson) -> dict[str, Any]:
    """The lesson as its file has it, without what is empty or the default."""
    order = dict.fromkeys((*(KINDS[lesson.kind].fields if lesson.kind else ()), *FIELD_HELP))
    fields = {
        "kind": lesson.kind,
        "title": lesson.title,
        "date": lesson.date and date.fromisoformat(lesson.date),
        **{name: _one_or_list(lesson.texts.get(name, ())) for name in order},
        "outcome": lesson.outcome,
        "context": {name: _one_or_list(values) for name, values in lesson.context.items()},
        "where": _one_or_list(lesson.where),
        "defects": lesson.defects,
        "tags": lesson.tags,
        "confidence": ""
        if lesson.confidence == UNTRIED
        else f"{lesson.confidence:.4f}".rstrip("0").rstrip("."),
        "status": "" if lesson.status == ACTIVE else lesson.status,
        "reason": lesson.reason,
        "rule": lesson.rule,
    }
    return {name: value for name, value in fields.items() if value}


def _one_or_list(values: tuple[str, ...]) -> str | list[str]:
    return values[0] if len(values) == 1 else list(values)


def template(kind: str) -> str:
    rows = {
        "title": "the lesson in a few words",
        **{name: FIELD_HELP[name] for name in KINDS[kind].fields},
    }
    rows |= {"outcome": listing(OUTCOMES, "or")} if "result" in rows else {}
    needed = (*KINDS[kind].required, KINDS[kind].cause)
    lines = [
        f"# {text}{'' if name in needed else ' (optional)'}\n{name}:\n"
        for name, text in rows.items()
    ]
    return "".join(
        [
            f"kind: {kind}\n",
            *lines,
            "context:\n",
            *(f"  {name}:\n" for name in CONTEXT),
            "tags: []\n",
        ]
    )


def changed_text(file: Decoded, old: Lesson, new: Lesson) -> str:
    """The file's text with the fields that differ written anew."""
    before, after = as_fields(old), as_fields(new)
    changes = {
        name: after.get(name) for name in {**before, **after} if before.get(name) != after.get(name)
    }
    return _with_fields(file, changes)


def _with_fields(file: Decoded, changes: Mapping[str, Any]) -> str:
    root = parse(file.plain)
    if not root.bare:
        raise Unreadable(
            "the lesson is written in brackets",
            "write one `key: value` line for each field",
            root.line,
        )
    nodes, lines = by_field(root, "a lesson"), file.whole_lines()
    added = ""
    for name, value in changes.items():
        text = (
            textwrap.indent(dump({name: value}), " " * root.column).replace("\n", file.newline)
            if value
            else ""
        )
        if node := nodes.get(name):
            span = range(node.line - 1, node.end)
            # A comment among the lines that go is kept, above the field.
            kept = [comment + file.newline for n in span if (comment := _comment(lines[n], text))]
            lines[span.start : span.stop] = ["".join(kept) + text, *[""] * (len(span) - 1)]
        else:
            added += text
    lines.insert(root.end, added)
    return "".join(lines)


def _comment(line: str, new_text: str) -> str:
    """What follows a `#` on the line, unless that is part of a value."""
    rest = f" {line}".partition(" #")[2].rstrip()
    return f"#{rest}" if rest and rest.rstrip("\"'") not in new_text else ""
