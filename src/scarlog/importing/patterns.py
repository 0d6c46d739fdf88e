"""Importing YAML pattern files as lessons. Text under an unknown key is kept in `notes`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.importing.input_files import InputFile
from scarlog.importing.lesson_writer import LessonWriter
from scarlog.importing.outcome import ImportOutcome
from scarlog.importing.pattern_names import (
    FIELDS,
    FIELDS_BY_KIND,
    KIND_KEYS,
    KIND_NAMES,
    OUTCOME_WORDS,
)
from scarlog.lessons.collection import validated
from scarlog.model.lessons import CONTEXT, FIELD_HELP, KINDS, STATUSES, Lesson, kind_name
from scarlog.store.yaml.dates import read_date
from scarlog.store.yaml.fields import field_name
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.scalars import read_fraction
from scarlog.store.yaml.write import dump

Keys = tuple[str, ...]

_DOCUMENT_START = r"(?m)^(?=---(?:\s|$))"
# Under any other key, a `name` is not the pattern's title.
_KEYS_ABOVE_TITLE = {"pattern", "technique", "workaround", "metadata"}
_LIST_FIELDS = (*FIELD_HELP, "where", "tags")
_SINGLE_FIELDS = ("date", "confidence", "status", "outcome")


class _Pattern(NamedTuple):
    node: Node
    kind: str


def import_patterns(
    sources: list[InputFile], lessons: LessonWriter, outcome: ImportOutcome
) -> None:
    for source in sources:
        if not lessons.is_possible:
            outcome.leave_out(source, 1, "lessons need `scarlog init` first")
            continue
        for pattern in _read_patterns(source, outcome):
            try:
                lessons.add(source, pattern.node.line, _lesson(pattern))
            except ScarlogError as error:
                outcome.leave_out(source, pattern.node.line, error.message)


def _read_patterns(source: InputFile, outcome: ImportOutcome) -> list[_Pattern]:
    patterns: list[_Pattern] = []
    try:
        for document in _documents(source.text):
            patterns += _find_patterns(document, implied_kind="")
    except Unreadable as error:
        outcome.leave_out(source, error.line, f"{error.message}; {error.remedy}")
        return []
    if not patterns:
        outcome.leave_out(source, 1, "it holds no pattern, which needs a `type` or a `kind`")
    return patterns


def _documents(text: str) -> Iterator[Node]:
    lines_above = 0
    for part in re.split(_DOCUMENT_START, text):
        yield parse("\n" * lines_above + part)  # so that lines keep their numbers
        lines_above += part.count("\n")


def _known_kind(text: str) -> str:
    """Our name for the kind, which may be in the plural. Empty if it is none that we know."""
    typed = kind_name(text)
    for name in (typed, typed.removesuffix("s")):
        if name in KINDS or name in KIND_NAMES:
            return KIND_NAMES.get(name, name)
    return ""


def _find_patterns(node: Node, implied_kind: str) -> Iterator[_Pattern]:
    """Each mapping that names its kind, or that is listed under the name of one."""
    if isinstance(node.value, list):
        for item in node.value:
            yield from _find_patterns(item, implied_kind)
    elif isinstance(node.value, dict):
        kind = _kind_of_mapping(node.value, implied_kind)
        if kind is not None:
            yield _Pattern(node, kind)
            return
        for key, child in node.value.items():
            yield from _find_patterns(child, _known_kind(key) or implied_kind)


def _kind_of_mapping(mapping: dict[str, Node], implied_kind: str) -> str | None:
    """None if the mapping is no pattern. An unknown kind is returned, to be refused by name."""
    texts = {}
    for key, child in mapping.items():
        if isinstance(child.value, str):
            texts[field_name(key)] = child.value
    named = [texts[key] for key in KIND_KEYS if key in texts]
    for text in named:
        if kind := _known_kind(text):
            return kind
    if implied_kind and texts:
        return implied_kind
    return named[0] if named else None


def _leaves(node: Node, keys: Keys = ()) -> Iterator[tuple[Keys, str]]:
    """Each text with the keys above it."""
    if isinstance(node.value, dict):
        for key, child in node.value.items():
            yield from _leaves(child, (*keys, field_name(key)))
    elif isinstance(node.value, list):
        for item in node.value:
            if text := _as_one_text(item):
                yield keys, text
    elif node.value.strip() and not node.is_null:
        yield keys, node.value.strip("\n")


def _as_one_text(item: Node) -> str:
    """A mapping in a list becomes one text, so that its parts stay together."""
    parts = []
    for keys, text in _leaves(item):
        if keys:
            parts.append(f"{'.'.join(keys)}: {text}")
        else:
            parts.append(text)
    return "; ".join(parts)


def _field_for(kind: str, keys: Keys) -> str:
    """The field for a text: that of the innermost key that we know. Empty if we know none."""
    *outer, innermost = keys
    if innermost in ("name", "title") and _KEYS_ABOVE_TITLE.issuperset(outer):
        return "title"
    for key in reversed(keys):
        name = FIELDS_BY_KIND.get(kind, {}).get(key) or FIELDS.get(key, key)
        if name in _LIST_FIELDS or name in _SINGLE_FIELDS:
            return name
        is_version_of_pattern = name == "version" and not outer
        if name in CONTEXT and not is_version_of_pattern:
            return name
    return ""


def _lesson(pattern: _Pattern) -> Lesson:
    singles = {"kind": pattern.kind}
    lists: dict[str, list[str]] = {}
    for keys, text in _leaves(pattern.node):
        if len(keys) == 1 and keys[0] in KIND_KEYS and _known_kind(text) == pattern.kind:
            continue
        name = _field_for(pattern.kind, keys)
        if name not in singles and (value := _single_value(name, text)):
            singles[name] = value
            if name != "outcome" or text.lower() == value:
                continue
        if name == "outcome":  # in other words than ours, which are kept as the result
            name = "result"
        if name in _LIST_FIELDS or name in CONTEXT:
            lists.setdefault(name, []).append(text)
        else:
            label = " ".join(keys).replace("_", " ")
            lists.setdefault("notes", []).append(f"{label}: {text}")
    context = {name: lists.pop(name) for name in CONTEXT if name in lists}
    return validated(dump({**singles, **lists, "context": context}), "the pattern")


def _single_value(name: str, text: str) -> str:
    """The value for a field that holds only one. Empty for other fields, and for an unfit text."""
    if name == "title":
        return text
    if name == "date":
        try:
            return read_date(text).isoformat()
        except ValueError:
            return ""
    if name == "outcome":
        return OUTCOME_WORDS.get(text.lower().strip(" ."), "")
    if name == "confidence" and read_fraction(text) is not None:
        return text
    if name == "status" and text.lower() in STATUSES:
        return text
    return ""
