"""JSON Schemas for editors. The keys come from the readers' own definitions, so the two cannot drift apart.

A schema describes the usual spelling of a file. The readers accept more, and `check` is the judge.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from scarlog.base.layout import FORMAT_VERSION
from scarlog.local.policy import DEFAULTS
from scarlog.model import lessons
from scarlog.model.findings import ERROR, OFF, WARNING
from scarlog.model.records import CLAUSES, DEFECT_FIELDS, DEFECT_OPTIONAL, ENFORCE_KINDS, RANKS
from scarlog.model.settings import TARGETS, Settings
from scarlog.store.records.areas import AREA_KEYS, CLAUSE_HELP, RULE_KEYS
from scarlog.store.records.defects import FIELD_HELP
from scarlog.store.records.enforce import ENFORCE_KEYS
from scarlog.store.records.lessons import KEYS as LESSON_KEYS
from scarlog.store.records.policy import TRIGGER_KEYS
from scarlog.store.records.settings import SETTINGS_KEYS

Schema = dict[str, Any]

# An editor's YAML parser makes a number of `17`, where ours keeps the text.
_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_TEXTS: Schema = {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]}
_LISTS = {
    "where",
    "pinned_by",
    "trigger",
    "tags",
    "broke",
    "defects",
    "paths",
    "aliases",
    "edit",
    "blocks",
    "allows",
}
_SWITCH: Schema = {"enum": [True, False, "on", "off"]}
_COMMON: dict[str, Schema] = {"version": {"const": FORMAT_VERSION}, "rank": {"enum": list(RANKS)}}


def _record(
    keys: Iterable[str], special: Mapping[str, Schema] = {}, helps: Mapping[str, str] = {}
) -> Schema:
    properties = {
        key: (special.get(key) or _COMMON.get(key) or (_TEXTS if key in _LISTS else _TEXT))
        | ({"description": helps[key]} if key in helps else {})
        for key in keys
    }
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _list_of(item: Schema) -> Schema:
    return {"type": ["array", "null"], "items": item}


def _like(default: Any) -> Schema:
    """The schema of a setting, from its default."""
    if hasattr(default, "_asdict") or isinstance(default, Mapping):
        values = default if isinstance(default, Mapping) else default._asdict()
        return _record(values, {key: _like(value) for key, value in values.items()})
    kinds: dict[type, Schema] = {
        bool: _SWITCH,
        int: {"type": "integer"},
        float: {"type": "number"},
        tuple: _TEXTS,
    }
    return kinds.get(type(default), _TEXT) | {"default": default}


def _entry() -> Schema:
    schema = _record(DEFECT_FIELDS + DEFECT_OPTIONAL, helps=FIELD_HELP)
    return schema | {"required": list(DEFECT_FIELDS), "additionalProperties": True}


def _mechanism() -> Schema:
    search = {
        "anyOf": [_TEXT, _record(("regex", "ast", "paths"), {"regex": _TEXTS, "ast": _TEXTS})]
    }
    return _record(("shape", "aliases", "hunt"), {"hunt": {"anyOf": [search, _list_of(search)]}})


def _area() -> Schema:
    item = _record(ENFORCE_KEYS, {"action": {"enum": ["block", "warn"]}})
    item["oneOf"] = [{"required": [kind]} for kind in ENFORCE_KINDS]
    rule = _record(RULE_KEYS, {"enforce": {"anyOf": [_list_of(item), item]}}, CLAUSE_HELP)
    rule["oneOf"] = [{"required": ["id", *CLAUSES]}, {"required": ["use"]}]
    return _record(AREA_KEYS, {"rules": _list_of(rule)})


def _facts() -> Schema:
    source = _record(("file", "key", "regex")) | {"required": ["file"]}
    return {"type": ["object", "null"], "additionalProperties": {"anyOf": [_TEXT, source]}}


def _lesson() -> Schema:
    special: dict[str, Schema] = {
        **dict.fromkeys(lessons.FIELD_HELP, _TEXTS),
        "kind": {"enum": list(lessons.KINDS)},
        "outcome": {"enum": list(lessons.OUTCOMES)},
        "status": {"enum": list(lessons.STATUSES)},
        "confidence": {"type": "number", "minimum": 0, "maximum": 1},
        "context": _record(lessons.CONTEXT, dict.fromkeys(lessons.CONTEXT, _TEXTS)),
    }
    by_kind = [
        {"if": {"properties": {"kind": {"const": name}}}, "then": {"required": list(kind.required)}}
        for name, kind in lessons.KINDS.items()
    ]
    return _record((*LESSON_KEYS, "version"), special, lessons.FIELD_HELP) | {
        "required": ["kind"],
        "allOf": by_kind,
    }


def _settings() -> Schema:
    topics = {
        "anyOf": [
            _TEXTS,
            {"type": "object", "additionalProperties": {"anyOf": [_TEXTS, {"type": "null"}]}},
        ]
    }
    special: dict[str, Schema] = {
        **{key: _like(default) for key, default in Settings()._asdict().items()},
        "checks": {
            "type": "object",
            "additionalProperties": {"enum": [ERROR, WARNING, OFF, False]},
        },
        "index": {"enum": ["local", "committed"]},
        "targets": _list_of({"enum": list(TARGETS)}),
        "library": _record(("source", "rev", "topics"), {"topics": topics}),
    }
    return _record(SETTINGS_KEYS, special)


def _policy() -> Schema:
    sections: dict[str, dict[str, Any]] = {}
    for name, default in DEFAULTS.items():
        section, _, key = name.partition(".")
        sections.setdefault(section, {})[key] = default
    special = {
        name: _like(keys[""]) if "" in keys else {"anyOf": [_SWITCH, _like(keys)]}
        for name, keys in sections.items()
    }
    special["triggers"] = _list_of(_record(TRIGGER_KEYS) | {"required": ["tags"]})
    return _record(("version", *special), special)


_BUILDERS: dict[str, Callable[[], Schema]] = {
    "entry": _entry,
    "mechanism": _mechanism,
    "area": _area,
    "facts": _facts,
    "lesson": _lesson,
    "settings": _settings,
    "policy": _policy,
}
NAMES = tuple(_BUILDERS)


def schema_of(name: str) -> Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"scarlog {name}",
        **_BUILDERS[name](),
    }
