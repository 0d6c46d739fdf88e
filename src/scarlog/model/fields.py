"""How a record's type says which fields its file has.

An attribute that is annotated with a `Field` is a key of the YAML file. The reader, the JSON Schema
and the help texts all come from these annotations, so a field is stated once.
"""

from collections.abc import Mapping
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, NamedTuple, get_type_hints


class Form(Enum):
    TEXT = auto()  # as it was typed
    LINE = auto()  # text, on one line and trimmed
    TEXTS = auto()  # one text, or a list of them
    VALUES = auto()  # the same, each with its line
    WORDS = auto()  # a list, or one text with commas
    DATE = auto()  # read as ISO 8601
    CHOICE = auto()
    COUNT = auto()
    FRACTION = auto()
    SWITCH = auto()
    REGEX = auto()
    REGEXES = auto()
    MODEL = auto()  # a switch, or the name of a model
    SECTION = auto()  # a mapping that is read as `record`
    GROUP = auto()  # a mapping of `members`
    INLINE = auto()  # `members` that stand beside the record's other keys
    RECORDS = auto()  # a list of `record`, which has a reader of its own
    CUSTOM = auto()  # it has a reader and a schema of its own


class Field(NamedTuple):
    form: Form
    help: str = ""
    required: bool = False
    choices: tuple[str, ...] = ()
    members: Mapping[str, Any] = {}  # each is a Field
    record: Any = None
    key: str = ""  # in the file, if that is not the attribute's name
    default: Any = None  # `fields_of` takes it from the attribute


class Value(NamedTuple):
    """One piece of text, and its line."""

    text: str
    line: int


Text = Annotated[str, Field(Form.TEXT)]
Line = Annotated[str, Field(Form.LINE)]
TextList = Annotated[tuple[str, ...], Field(Form.TEXTS)]
Values = Annotated[tuple[Value, ...], Field(Form.VALUES)]
Words = Annotated[tuple[str, ...], Field(Form.WORDS)]
Date = Annotated[str, Field(Form.DATE)]
Count = Annotated[int, Field(Form.COUNT)]
Fraction = Annotated[float, Field(Form.FRACTION)]
Switch = Annotated[bool, Field(Form.SWITCH)]
Regex = Annotated[str, Field(Form.REGEX)]
Model = Annotated[str, Field(Form.MODEL)]


@cache
def fields_of(record: Any) -> dict[str, Field]:
    """The fields of a NamedTuple, by attribute, each with its key and its default."""
    fields = {}
    for name, annotation in get_type_hints(record, include_extras=True).items():
        for field in getattr(annotation, "__metadata__", ()):
            default = record._field_defaults.get(name)
            fields[name] = field._replace(key=field.key or name, default=default)
    return fields


@cache
def keys_of(record: Any) -> dict[str, Field]:
    """The fields of a NamedTuple, by their keys in the file."""
    keys: dict[str, Field] = {}
    for field in fields_of(record).values():
        if field.form is Form.INLINE:
            keys.update(field.members)
        else:
            keys[field.key] = field
    return keys


def texts_of(values: tuple[Value, ...]) -> tuple[str, ...]:
    return tuple([value.text for value in values])
