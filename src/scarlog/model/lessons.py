"""Lessons: recipes that are recalled on demand. One record serves every kind, and a kind names its fields."""

from collections.abc import Mapping
from typing import NamedTuple

from scarlog.base.text import one_line, shorten


class Kind(NamedTuple):
    required: tuple[str, ...]  # the first says what the lesson is about
    cause: str  # the field that holds its root cause, which the quality gate asks for
    remedy: str  # the field that says what to do
    optional: tuple[str, ...] = ()

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.required, self.cause, self.remedy, *self.optional)))


ERROR_RESOLUTION, CORRECTION, PATTERN, DECISION = (
    "error-resolution",
    "user-correction",
    "successful-pattern",
    "decision",
)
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
LINKS = ("where", "defects", "tags")
OUTCOMES = ("pending", "success", "failure", "mixed")
STATUSES = ACTIVE, DEPRECATED, ARCHIVED, PROMOTED = ("active", "deprecated", "archived", "promoted")
UNTRIED = 0.5  # the confidence of a lesson that states none

Texts = Mapping[str, tuple[str, ...]]


class Lesson(NamedTuple):
    id: str
    path: str
    kind: str  # empty if the file names none that we know
    title: str
    date: str  # ISO 8601
    texts: Texts  # the fields of FIELD_HELP that it has; a merge can leave several texts in one
    context: Texts
    where: tuple[str, ...]
    defects: tuple[str, ...]
    tags: tuple[str, ...]
    outcome: str  # of a decision
    confidence: float  # before any use is recorded
    status: str
    reason: str  # for the status
    rule: str  # the rule that it became

    def said(self, name: str) -> str:
        return "; ".join(map(one_line, self.texts.get(name, ())))

    @property
    def summary(self) -> str:
        subject = KINDS[self.kind].required[0] if self.kind else next(iter(self.texts), "")
        return one_line(self.title) or shorten(self.said(subject), 100)

    @property
    def cause(self) -> str:
        return self.said("root_cause") or self.said(KINDS[self.kind].cause if self.kind else "why")

    @property
    def remedy(self) -> str:
        return self.said(KINDS[self.kind].remedy if self.kind else "fix")


def kind_name(text: str) -> str:
    """`Error resolution` and `error_resolution` are the kind `error-resolution`."""
    return "-".join(text.lower().replace("_", " ").replace("-", " ").split())
