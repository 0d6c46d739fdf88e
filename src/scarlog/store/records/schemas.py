"""JSON Schemas for editors, made from the same tables of fields as the readers.

A schema describes the usual spelling of a file. The readers accept more, and `check` is the judge.
"""

from collections.abc import Callable, Mapping
from typing import Any

from scarlog.base.layout import FORMAT_VERSION
from scarlog.matching.guards import GUARD_KINDS
from scarlog.model.defects import Defect, Hunt, Mechanism
from scarlog.model.fields import Field, Form, keys_of
from scarlog.model.findings import ERROR, OFF, WARNING
from scarlog.model.lessons import KINDS, Lesson
from scarlog.model.rules import CLAUSES, Area, Enforce, Fact, Rule, Trigger
from scarlog.model.settings import SKILLS, TARGETS, Library, Settings
from scarlog.store.records.policy import policy_field, policy_sections

Schema = dict[str, Any]

# An editor's YAML parser makes a number of `17`, where ours keeps the text.
_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_TEXTS: Schema = {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]}
_SWITCH: Schema = {"enum": [True, False, "on", "off"]}
_VERSION: Schema = {"const": FORMAT_VERSION}
_BY_FORM: dict[Form, Schema] = {
    **dict.fromkeys((Form.TEXT, Form.LINE, Form.DATE, Form.REGEX, Form.MODEL), _TEXT),
    **dict.fromkeys((Form.TEXTS, Form.VALUES, Form.WORDS, Form.REGEXES), _TEXTS),
    Form.COUNT: {"type": "integer"},
    Form.FRACTION: {"type": "number", "minimum": 0, "maximum": 1},
    Form.SWITCH: _SWITCH,
}


def _any_of(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def _list_of(item: Schema) -> Schema:
    return {"type": ["array", "null"], "items": item}


def _mapping_to(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _record(record: Any, **custom: Schema) -> Schema:
    return _object(keys_of(record), **custom)


def _object(fields: Mapping[str, Field], **custom: Schema) -> Schema:
    """`custom` gives the schemas of the keys that the table cannot describe, or does not list."""
    properties = {key: custom.get(key) or _field(field) for key, field in fields.items()}
    schema = {"type": "object", "properties": properties | custom, "additionalProperties": False}
    required = [key for key, field in fields.items() if field.required]
    if required:
        schema["required"] = required
    return schema


def _field(field: Field) -> Schema:
    if field.form is Form.SECTION:
        return _record(field.record)
    if field.form is Form.GROUP:
        return _object(field.members)
    schema: Schema = {"enum": list(field.choices)} if field.choices else dict(_BY_FORM[field.form])
    if field.help:
        schema["description"] = field.help
    if field.default not in (None, "", ()):
        schema["default"] = field.default
    return schema


def _entry() -> Schema:
    fixed_in = _TEXTS | {"description": keys_of(Defect)["fixed_in"].help}
    return _record(Defect, fixed_in=fixed_in) | {"additionalProperties": True}


def _mechanism() -> Schema:
    hunt = _any_of(_TEXT, _record(Hunt))
    return _record(Mechanism, hunt=_any_of(hunt, _list_of(hunt)))


def _area() -> Schema:
    item = _record(Enforce)
    item["oneOf"] = [{"required": [kind]} for kind in GUARD_KINDS]
    rule = _record(Rule, enforce=_any_of(_list_of(item), item))
    rule["oneOf"] = [{"required": ["id", *CLAUSES]}, {"required": ["use"]}]
    return _record(Area, rules=_list_of(rule), version=_VERSION)


def _facts() -> Schema:
    return _mapping_to(_any_of(_TEXT, _record(Fact))) | {"type": ["object", "null"]}


def _lesson() -> Schema:
    by_kind = []
    for name, kind in KINDS.items():
        is_this_kind = {"properties": {"kind": {"const": name}}}
        by_kind.append({"if": is_this_kind, "then": {"required": list(kind.required)}})
    return _record(Lesson, version=_VERSION) | {"allOf": by_kind}


def _settings() -> Schema:
    topics = _any_of(_TEXTS, _mapping_to(_any_of(_TEXTS, {"type": "null"})))
    return _record(
        Settings,
        version=_VERSION,
        checks=_mapping_to({"enum": [ERROR, WARNING, OFF, False]}),
        targets=_list_of({"enum": list(TARGETS)}),
        skills=_any_of(_BY_FORM[Form.SWITCH], _list_of({"enum": list(SKILLS)})),
        library=_record(Library, topics=topics),
    )


def _policy() -> Schema:
    sections = {}
    for section, keys in policy_sections().items():
        fields = {key: policy_field(f"{section}.{key}") for key in keys}
        sections[section] = _any_of(_SWITCH, _object(fields))
    return _object(
        {"deadline": policy_field("deadline")},
        version=_VERSION,
        **sections,
        triggers=_list_of(_record(Trigger)),
    )


_BUILDERS: dict[str, Callable[[], Schema]] = {
    "entry": _entry,
    "mechanism": _mechanism,
    "area": _area,
    "facts": _facts,
    "lesson": _lesson,
    "settings": _settings,
    "policy": _policy,
}
SCHEMA_NAMES = tuple(_BUILDERS)


def schema_of(name: str) -> Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"scarlog {name}",
        **_BUILDERS[name](),
    }
