"""Importing pattern files in YAML as lessons. Text under a key that we do not know is kept in `notes`."""

import contextlib
import re
from collections.abc import Iterator

from scarlog.authoring.drafts import Drafts
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.importing.outcome import InputFile, Left, Outcome
from scarlog.importing.pattern_names import (
    FIELDS,
    FIELDS_BY_KIND,
    KIND_KEYS,
    KIND_NAMES,
    OUTCOME_WORDS,
)
from scarlog.lessons.collection import Collection, validated
from scarlog.lessons.learning import second_record
from scarlog.model.lessons import CONTEXT, FIELD_HELP, KINDS, STATUSES, Lesson, kind_name
from scarlog.store.yaml.dates import read_date
from scarlog.store.yaml.fields import field_name
from scarlog.store.yaml.read import Node, parse
from scarlog.store.yaml.scalars import read_fraction
from scarlog.store.yaml.write import dump

Keys = tuple[str, ...]


def import_patterns(sources: list[InputFile], drafts: Drafts, outcome: Outcome) -> None:
    """All files at once, so that similar patterns in two of them become one lesson."""
    if not sources:
        return
    if not drafts.project.layout.adopted:
        outcome.left += [
            Left(source.shown, 1, "lessons need `scarlog init` first") for source in sources
        ]
        return
    lessons = Collection(drafts.project)
    for source in sources:
        try:
            found = [
                pattern
                for document in _documents(source.text)
                for pattern in _patterns(document, "")
            ]
        except Unreadable as error:
            outcome.left.append(Left(source.shown, error.line, f"{error.message}; {error.remedy}"))
            continue
        if not found:
            outcome.left.append(
                Left(source.shown, 1, "it holds no pattern, which needs a `type` or a `kind`")
            )
        for node, kind in found:
            try:
                lesson = _lesson(node, kind)
            except ScarlogError as error:
                outcome.left.append(Left(source.shown, node.line, error.message))
                continue
            twin = lessons.twin(lesson)
            if why := second_record(drafts.project, lesson, twin):
                outcome.left.append(Left(source.shown, node.line, why, lesson.summary))
            else:
                saved = lessons.add(lesson, twin)
                lessons.put(
                    saved._replace(status=twin.status, reason=twin.reason) if twin else saved
                )
    for path, file in lessons.changes().items():
        drafts.put(path, file.text)
        outcome.imported.append(path)


def _documents(text: str) -> Iterator[Node]:
    line = 0
    for part in re.split(r"(?m)^(?=---(?:\s|$))", text):
        yield parse("\n" * line + part)  # so that lines keep their numbers
        line += part.count("\n")


def _kind(text: str) -> str:
    names = kind_name(text), kind_name(text).removesuffix("s")
    return next(
        (KIND_NAMES.get(name, name) for name in names if name in KINDS or name in KIND_NAMES), ""
    )


def _patterns(node: Node, implied: str) -> Iterator[tuple[Node, str]]:
    """Each mapping that names its kind, or that is listed under the name of one."""
    if isinstance(node.value, list):
        for item in node.value:
            yield from _patterns(item, implied)
    elif isinstance(node.value, dict):
        texts = {
            field_name(key): child.value
            for key, child in node.value.items()
            if isinstance(child.value, str)
        }
        named = [texts[key] for key in KIND_KEYS if key in texts]
        kind = next(filter(None, map(_kind, named)), "") or (implied if texts else "")
        if kind or named:
            yield node, kind or named[0]
        else:
            for key, child in node.value.items():
                yield from _patterns(child, _kind(key) or implied)


def _leaves(node: Node, keys: Keys = ()) -> Iterator[tuple[Keys, str]]:
    """Each text with the keys above it. A mapping in a list is one text, so that its parts stay together."""
    if isinstance(node.value, dict):
        for key, child in node.value.items():
            yield from _leaves(child, (*keys, field_name(key)))
    elif isinstance(node.value, list):
        for item in node.value:
            parts = [
                f"{'.'.join(inner)}: {text}" if inner else text for inner, text in _leaves(item)
            ]
            yield from [(keys, "; ".join(parts))] if parts else ()
    elif node.value.strip() and not node.is_null:
        yield keys, node.value.strip("\n")


def _field(kind: str, keys: Keys) -> str:
    """The field for a text: that of the innermost key that we know."""
    if keys[-1] in ("name", "title") and {*keys[:-1]} <= {
        "pattern",
        "technique",
        "workaround",
        "metadata",
    }:
        return "title"
    for key in reversed(keys):
        name = FIELDS_BY_KIND.get(kind, {}).get(key) or FIELDS.get(key, key)
        if name in (*FIELD_HELP, "where", "tags", "date", "confidence", "status", "outcome"):
            return name
        if name in CONTEXT and (len(keys) > 1 or name != "version"):
            return name
    return ""


def _lesson(node: Node, kind: str) -> Lesson:
    lists: dict[str, list[str]] = {}
    single: dict[str, str] = {"kind": kind}
    for keys, text in _leaves(node):
        name = _field(kind, keys)
        if len(keys) == 1 and keys[0] in KIND_KEYS and _kind(text) == kind:
            continue
        if name not in single and (value := _single(name, text)):
            single[name] = value
            name = "result" if name == "outcome" and text.lower() != value else "-"
        if name == "outcome":
            name = "result"
        if name in (*FIELD_HELP, *CONTEXT, "where", "tags"):
            lists.setdefault(name, []).append(text)
        elif name != "-":
            lists.setdefault("notes", []).append(f"{' '.join(keys).replace('_', ' ')}: {text}")
    context = {name: lists.pop(name) for name in CONTEXT if name in lists}
    return validated(dump({**single, **lists, "context": context}), "the pattern")


def _single(name: str, text: str) -> str:
    """The value of a field that holds one, if the text is fit for it."""
    if name == "date":
        with contextlib.suppress(ValueError):
            return read_date(text).isoformat()
    if name == "outcome":
        return OUTCOME_WORDS.get(text.lower().strip(" ."), "")
    fits = {
        "title": True,
        "confidence": read_fraction(text) is not None,
        "status": text.lower() in STATUSES,
    }
    return text if fits.get(name) else ""
