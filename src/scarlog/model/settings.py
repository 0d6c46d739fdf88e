"""The settings of `lint/scarlog.yaml`, with their defaults."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from scarlog.model.fields import Count, Field, Form, Fraction, Model, Regex, Switch, Text, Value

TARGETS = ("claude", "agents-md", "cursor", "copilot", "gemini")
SKILLS = (
    "adopt",
    "defect",
    "learn",
    "memory-maintain",
    "memory-stats",
    "reflect",
    "review-change",
    "review-plan",
    "search-knowledge",
)
REVIEWER_MODEL = "sonnet"

ENFORCE = "enforce"
OBSERVE = "observe"  # the gates report, and never refuse
_INDEX_MODES = ("local", "committed")

_WEIGHTS = {
    "non_obvious": 0.2,
    "time_spent": 0.15,
    "root_cause_depth": 0.2,
    "recurrence": 0.2,
    "transferability": 0.1,
    "specificity": 0.1,
    "actionability": 0.05,
}
_WEIGHT_FIELDS = {name: Field(Form.FRACTION, default=weight) for name, weight in _WEIGHTS.items()}


class Budget(NamedTuple):
    lines: Count = 200  # each CLAUDE.md
    bytes: Count = 25_000  # each CLAUDE.md
    launch_bytes: Count = 40_000  # all that loads at launch
    task_bytes: Count = 60_000  # that, and all that opening one file adds
    agents_bytes: Count = 32_768  # the AGENTS.md files down to a folder, as Codex cuts them


class SeveritySetting(NamedTuple):
    """A check's severity as the settings give it."""

    severity: str
    line: int


class Topic(NamedTuple):
    """A topic of the library that the project takes. Without `paths` it keeps the library's own."""

    paths: tuple[Value, ...]
    line: int


class Library(NamedTuple):
    source: Text = ""
    rev: Text = ""
    topics: Annotated[Mapping[str, Topic], Field(Form.CUSTOM)] = {}


class Prove(NamedTuple):
    command: Text = ""  # with `{test}` for the test's name; empty to find the runner
    timeout: Count = 300  # seconds for one run


class LessonSettings(NamedTuple):
    """What a lesson has to score to be kept, and when one is suggested."""

    threshold: Fraction = 0.7
    require_root_cause: Switch = True
    min_steps: Count = 3  # of investigation, before a lesson is suggested
    max_suggestions: Count = 10  # in one conversation
    merge_above: Fraction = 0.8
    weights: Annotated[Mapping[str, float], Field(Form.GROUP, members=_WEIGHT_FIELDS)] = _WEIGHTS


class Decay(NamedTuple):
    half_life_days: Count = 90
    floor: Fraction = 0.1
    recent_boost: Fraction = 0.2
    recent_days: Count = 7
    review_days: Count = 30


class Settings(NamedTuple):
    budget: Annotated[Budget, Field(Form.SECTION, record=Budget)] = Budget()
    checks: Annotated[Mapping[str, SeveritySetting], Field(Form.CUSTOM)] = {}
    index_mode: Annotated[str, Field(Form.CHOICE, choices=_INDEX_MODES, key="index")] = "local"
    targets: Annotated[tuple[str, ...], Field(Form.CUSTOM)] = ("claude",)
    library: Annotated[Library, Field(Form.SECTION, record=Library)] = Library()
    prove: Annotated[Prove, Field(Form.SECTION, record=Prove)] = Prove()
    gate: Annotated[str, Field(Form.CHOICE, choices=(ENFORCE, OBSERVE))] = ENFORCE
    fix_pattern: Regex = ""  # empty for the wording that scarlog knows
    lessons: Annotated[LessonSettings, Field(Form.SECTION, record=LessonSettings)] = (
        LessonSettings()
    )
    decay: Annotated[Decay, Field(Form.SECTION, record=Decay)] = Decay()
    skills: Annotated[tuple[str, ...], Field(Form.CUSTOM)] = SKILLS
    reviewer: Model = REVIEWER_MODEL  # the general reviewer's model; empty for no such agent
