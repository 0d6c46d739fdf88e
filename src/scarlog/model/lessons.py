"""Lessons: recipes that are recalled on demand. One record serves every kind of lesson."""

import os
from collections.abc import Mapping
from typing import Annotated, NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.text import did_you_mean, listing, one_line, shorten
from scarlog.model.dating import day_of_record
from scarlog.model.fields import Date, Field, Form, Fraction, Line, Text, TextList, Words


class Kind(NamedTuple):
    required: tuple[str, ...]  # the first says what the lesson is about
    cause: str  # the field that holds its root cause, which the quality gate asks for
    remedy: str  # the field that says what to do
    optional: tuple[str, ...] = ()

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.required, self.cause, self.remedy, *self.optional)))


ERROR_RESOLUTION = "error-resolution"
CORRECTION = "user-correction"
PATTERN = "successful-pattern"
DECISION = "decision"
KINDS = {
    ERROR_RESOLUTION: Kind(("trigger", "root_cause", "fix"), "root_cause", "fix"),
    CORRECTION: Kind(("original", "corrected", "why"), "why", "corrected"),
    "workaround": Kind(("limitation", "approach"), "limitation", "approach", ("until", "trigger")),
    "debugging-technique": Kind(("problem_class", "indicators", "steps"), "root_cause", "steps"),
    "project-convention": Kind(("examples", "rationale"), "rationale", "examples"),
    PATTERN: Kind(("approach",), "why", "approach", ("examples",)),
    DECISION: Kind(("decision",), "why", "decision", ("result",)),
    "meta-lesson": Kind(("observation",), "why", "approach"),
}
FIELD_HELP = {
    "trigger": "the error text, as it was printed",
    "root_cause": "why it happens, below the symptom",
    "fix": "what to do about it",
    "original": "what was done at first",
    "corrected": "what the user wanted instead",
    "why": "the reason behind it",
    "limitation": "what the tool or platform cannot do",
    "approach": "what to do",
    "until": "when the workaround stops being needed",
    "problem_class": "the kind of problem that the technique finds",
    "indicators": "the signs that it applies",
    "steps": "the steps, in order",
    "examples": "where the code does it",
    "rationale": "why the project does it this way",
    "decision": "what was decided, and against what",
    "result": "how it turned out",
    "observation": "what was noticed about the way of working",
    "notes": "anything else that is worth keeping",
}
CONTEXT = ("framework", "version", "environment")
OUTCOMES = ("pending", "success", "failure", "mixed")

ACTIVE = "active"
DEPRECATED = "deprecated"
ARCHIVED = "archived"
PROMOTED = "promoted"
STATUSES = (ACTIVE, DEPRECATED, ARCHIVED, PROMOTED)

# What `inbox accept` writes in a field of a correction that the conversation did not show.
NOT_STATED = "not stated"

DEFAULT_CONFIDENCE = 0.5
_SUMMARY_LENGTH = 100

Texts = Mapping[str, tuple[str, ...]]  # a merge can leave several texts in one field

_TEXT_FIELDS = {name: Field(Form.TEXTS, help) for name, help in FIELD_HELP.items()}
_CONTEXT_FIELDS = dict.fromkeys(CONTEXT, Field(Form.TEXTS))


class Lesson(NamedTuple):
    id: str
    path: str
    # Empty if the file names none that we know.
    kind: Annotated[str, Field(Form.CUSTOM, required=True, choices=tuple(KINDS))]
    title: Text
    date: Date
    texts: Annotated[Texts, Field(Form.INLINE, members=_TEXT_FIELDS)]
    outcome: Annotated[str, Field(Form.CHOICE, choices=OUTCOMES)]  # of a decision
    context: Annotated[Texts, Field(Form.GROUP, members=_CONTEXT_FIELDS)]
    where: TextList
    defects: Words
    tags: Words
    confidence: Fraction = DEFAULT_CONFIDENCE  # before any use is recorded
    status: Annotated[str, Field(Form.CHOICE, choices=STATUSES)] = ACTIVE
    reason: Text = ""  # for the status
    rule: Line = ""  # the id of the rule that it became

    def text_of(self, name: str) -> str:
        """The texts of one field, joined on one line."""
        return "; ".join(map(one_line, self.texts.get(name, ())))

    @property
    def is_personal(self) -> bool:
        """A project's lesson has a path from the root."""
        return os.path.isabs(self.path)

    @property
    def day(self) -> str:
        return day_of_record(self.date, self.id)

    @property
    def summary(self) -> str:
        return one_line(self.title) or shorten(self.text_of(self._subject_field), _SUMMARY_LENGTH)

    @property
    def _subject_field(self) -> str:
        """The field that says what the lesson is about. Without a kind, its first text."""
        if self.kind == CORRECTION:  # as a heading, `original` would read as advice
            return "corrected"
        if self.kind:
            return KINDS[self.kind].required[0]
        return next(iter(self.texts), "")

    @property
    def cause(self) -> str:
        field = KINDS[self.kind].cause if self.kind else "why"
        return self.text_of("root_cause") or self.text_of(field)

    @property
    def remedy(self) -> str:
        field = KINDS[self.kind].remedy if self.kind else "fix"
        return self.text_of(field)


def kind_name(text: str) -> str:
    """`Error resolution` and `error_resolution` are the kind `error-resolution`."""
    return "-".join(text.lower().replace("_", " ").replace("-", " ").split())


def known_kind(text: str) -> str:
    """The kind that the user typed. Raises ScarlogError if there is no such kind."""
    kind = kind_name(text)
    if kind not in KINDS:
        raise ScarlogError(f"`{text}` is not a kind of lesson", remedy_for_kind(kind))
    return kind


def remedy_for_kind(unknown: str) -> str:
    return did_you_mean(unknown, KINDS, f"choose {listing(KINDS, 'or')}")
