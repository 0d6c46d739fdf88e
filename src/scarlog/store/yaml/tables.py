"""Reading a mapping by the table of fields that its record's type states."""

from typing import Any

from scarlog.base.text import one_line
from scarlog.model.fields import Field, Form, fields_of, keys_of
from scarlog.model.findings import ERROR
from scarlog.store.yaml.fields import Fields
from scarlog.store.yaml.scalars import fraction, reviewer_model, switch

_NOT_READ_HERE = (Form.RECORDS, Form.CUSTOM)


def read_fields(
    fields: Fields,
    record: Any,
    unknown_keys: str | None,
    other_keys: tuple[str, ...] = (),
    never_guessed: tuple[str, ...] = (),
) -> dict[str, Any]:
    """The value of each attribute, except those that have a reader of their own.

    `unknown_keys` is the severity of a key that is neither a field nor one of `other_keys`.
    No key counts as a misspelling of those in `never_guessed`.
    """
    if not fields.nodes.keys() <= keys_of(record).keys():
        known = [*keys_of(record), *other_keys]
        known = [key for key in known if key not in never_guessed or key in fields.nodes]
        fields.only(known, unknown_keys)
    values = {}
    for name, field in fields_of(record).items():
        if field.form is Form.INLINE:
            values[name] = _read_members(fields, field)
        elif field.form is Form.GROUP:
            group = fields.child(field.key)
            group.only(field.members, unknown_keys)
            values[name] = _read_members(group, field)
        elif field.form is Form.SECTION:
            section = fields.child(field.key)
            values[name] = field.record(**read_fields(section, field.record, unknown_keys=ERROR))
        elif field.form not in _NOT_READ_HERE:
            values[name] = read_field(fields, field.key, field)
    return values


def _read_members(fields: Fields, group: Field) -> dict[str, Any]:
    """A list that is empty is left out."""
    values = {key: read_field(fields, key, member) for key, member in group.members.items()}
    return {key: value for key, value in values.items() if value != ()}


def read_field(fields: Fields, key: str, field: Field) -> Any:
    match field.form:
        case Form.TEXT:
            return fields.text(key)
        case Form.VALUES:
            return fields.values(key)
        case Form.WORDS:
            return fields.words(key)
        case Form.DATE:
            return fields.date(key)
        case Form.LINE:
            return one_line(fields.text(key)) or field.default or ""
        case Form.TEXTS:
            return fields.texts(key)
        case Form.CHOICE:
            return fields.choice(key, field.choices, field.default or "")
        case Form.COUNT:
            return fields.count(key, field.default)
        case Form.FRACTION:
            return fraction(fields, key, field.default)
        case Form.SWITCH:
            return switch(fields, key, field.default)
        case Form.REGEX:
            return fields.regex(key) or field.default or ""
        case Form.REGEXES:
            return fields.regexes(key)
        case Form.MODEL:
            return reviewer_model(fields, field.default)
    raise AssertionError(f"{field.form} holds other fields")
