"""Defect entries and mechanisms. Text is held as typed, and lines count from 1."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from scarlog.base.text import one_line
from scarlog.matching.field_text import file_of, files_in, places_in, reason_after
from scarlog.model.dating import day_of_record
from scarlog.model.fields import (
    Date,
    Field,
    Form,
    Text,
    TextList,
    Value,
    Values,
    Words,
    keys_of,
    texts_of,
)


def _required(form: Form, help: str) -> Field:
    return Field(form, help, required=True)


class Defect(NamedTuple):
    """One bug. A field that is missing or malformed is empty here, and the reader reports it."""

    id: str
    path: str
    lines: dict[str, int]  # of each field
    title: Text
    date: Date
    found_by: Annotated[str, _required(Form.TEXT, "how the bug came to light")]
    where: Annotated[
        tuple[Value, ...], _required(Form.VALUES, "the place of the bug, such as src/total.py:41")
    ]
    mechanism: Annotated[
        str, _required(Form.TEXT, "the shape of the bug, such as one-fact-two-places")
    ]
    blast_radius: Annotated[
        str, _required(Form.TEXT, "a count of what it hit, or `unmeasured: <why>`")
    ]
    cause: Annotated[str, _required(Form.TEXT, "why it happened")]
    fix: Annotated[str, _required(Form.TEXT, "what changed")]
    pinned_by: Annotated[
        tuple[Value, ...],
        _required(Form.VALUES, "the test that fails without the fix, or `none: <why>`"),
    ]
    trigger: Values
    tags: Words
    broke: Values
    fixed_in: Annotated[
        tuple[str, ...], Field(Form.CUSTOM, "the commit of its fix, if the entry was written later")
    ] = ()

    @property
    def day(self) -> str:
        return day_of_record(self.date, self.id)

    @property
    def summary(self) -> str:
        return one_line(self.title or self.cause)

    @property
    def places(self) -> list[str]:
        return places_in(texts_of(self.where))

    @property
    def files(self) -> list[str]:
        return files_in(texts_of(self.where))

    @property
    def possible_paths(self) -> list[str]:
        """Every path that `where` may name.

        A file's name may hold a comma, so each text counts whole as well as in parts.
        """
        whole_texts = map(file_of, texts_of(self.where))
        return list(dict.fromkeys([*self.files, *whole_texts]))

    @property
    def tests(self) -> list[Value]:
        """The items of `pinned_by`, except those that say `none: <why>`."""
        return [pin for pin in self.pinned_by if reason_after(pin.text, "none") is None]


# The seven required fields, each with what to write in it.
DEFECT_HELP = {key: field.help for key, field in keys_of(Defect).items() if field.required}
DEFECT_FIELDS = tuple(DEFECT_HELP)
DEFECT_KEYS = tuple(keys_of(Defect))
LIST_FIELDS = tuple(key for key in DEFECT_FIELDS if keys_of(Defect)[key].form is Form.VALUES)


def oldest_first(defects: Iterable[Defect]) -> list[Defect]:
    return sorted(defects, key=lambda defect: (defect.day, defect.id))


def newest_first(defects: Iterable[Defect]) -> list[Defect]:
    return oldest_first(defects)[::-1]


class Hunt(NamedTuple):
    """One search for more bugs of a shape."""

    regexes: Annotated[tuple[Value, ...], Field(Form.REGEXES, key="regex")]
    syntax: Annotated[tuple[Value, ...], Field(Form.VALUES, key="ast")]  # ast-grep patterns
    paths: TextList


class Mechanism(NamedTuple):
    """What a team has written down about one shape of bug."""

    name: str
    path: str
    shape: Text
    aliases: TextList
    hunts: Annotated[tuple[Hunt, ...], Field(Form.CUSTOM, key="hunt")]
